// The C functions that an image's run-time code calls. Its Java declarations dictate the names.
#include <errno.h>
#include <fcntl.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "TimeZone_md.h"
#include "amd64cpufeatures.h"

char** getEnviron(void) {
  return environ;
}

char* SVM_FindJavaTZmd(const char* windows_mappings, int length) {
  return findJavaTZ_md(NULL);
}

int getThreadId(void) {
  return gettid();
}

long getThreadUserTimeSlow(int thread) {
  const unsigned user_time_of_one_thread = 5;  // the low bits of a Linux CPU clock's id
  struct timespec time;
  if (clock_gettime((clockid_t)(~(unsigned)thread << 3 | user_time_of_one_thread), &time) != 0) return -1;
  return time.tv_sec * 1000000000L + time.tv_nsec;
}

// An image cannot call a function that takes any number of arguments.
int openSII(const char* path, int flags, int mode) {
  return open(path, flags, mode);
}

int openatISII(int directory, const char* path, int flags, int mode) {
  return openat(directory, path, flags, mode);
}

int fprintfSD(FILE* file, const char* format, const char* text, int number) {
  return fprintf(file, format, text, number);
}

void* mremapP(void* address, size_t size, size_t new_size, int flags, void* new_address) {
  return mremap(address, size, new_size, flags, new_address);
}

// Only what every x86-64 has, so an image never takes its AVX paths.
void determineCPUFeatures(CPUFeatures* features) {
  features->fCX8 = features->fCMOV = features->fFXSR = features->fMMX = features->fSSE = features->fSSE2 = 1;
}

// `unneeded` is a CPUFeatures with every bit inverted. Returns 0 if nothing is missing.
int checkCPUFeatures(const unsigned char* unneeded) {
  CPUFeatures features = {0};
  determineCPUFeatures(&features);
  for (size_t i = 0; i < sizeof features; i++) {
    if ((unneeded[i] | ((unsigned char*)&features)[i]) != 0xFF) return 1;
  }
  return 0;
}

int checkCPUFeaturesOrExit(const unsigned char* unneeded, const char* message) {
  if (checkCPUFeatures(unneeded) == 0) return 0;
  fputs(message, stderr);
  exit(1);
}

// Signals for Java. The handler raises a count and then posts; the one dispatching thread waits and then lowers one.
static atomic_bool is_open;
static atomic_uint pending[NSIG];
static sem_t posted;

int cSunMiscSignal_open(void) {
  return atomic_exchange(&is_open, true) ? 1 : sem_init(&posted, 0, 0);
}

int cSunMiscSignal_close(void) {
  const int result = sem_destroy(&posted);
  is_open = false;
  return result;
}

int cSunMiscSignal_awaitSemaphore(void) {
  return sem_wait(&posted) == 0 || errno == EINTR ? 0 : -1;
}

int cSunMiscSignal_signalSemaphore(void) {
  return sem_post(&posted);
}

bool cSunMiscSignal_signalRangeCheck(int signal) {
  return signal > 0 && signal < NSIG;
}

int cSunMiscSignal_checkPendingSignal(void) {
  for (int signal = 1; signal < NSIG; signal++) {
    if (pending[signal] == 0) continue;
    pending[signal]--;
    return signal;
  }
  return -1;
}

static void count_signal(int signal) {
  const int interrupted_errno = errno;
  pending[signal]++;
  sem_post(&posted);
  errno = interrupted_errno;
}

sighandler_t cSunMiscSignal_signalHandlerFunctionPointer(void) {
  return count_signal;
}
