// The functions of libjvm that the JDK's C code calls in an image. Any other ends the process, and says which it was.
#include <dlfcn.h>
#include <jvm.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static struct timespec now(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time;
}

// The image calls it so that the linker takes this file.
void initialize(void) {}

jboolean JVM_IsStaticallyLinked(void) {
  return JNI_TRUE;
}

void* JVM_FindLibraryEntry(void* library, const char* name) {
  return dlsym(library, name);
}

jint JVM_ActiveProcessorCount(void) {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                             : (jint)sysconf(_SC_NPROCESSORS_ONLN);
}

jlong JVM_CurrentTimeMillis(JNIEnv* env, jclass system) {
  const struct timespec time = now(CLOCK_REALTIME);
  return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

jlong JVM_NanoTime(JNIEnv* env, jclass system) {
  const struct timespec time = now(CLOCK_MONOTONIC);
  return time.tv_sec * 1000000000 + time.tv_nsec;
}

// -1 makes the caller try again with a nearer offset.
jlong JVM_GetNanoTimeAdjustment(JNIEnv* env, jclass vm, jlong offset_seconds) {
  const struct timespec time = now(CLOCK_REALTIME);
  const jlong seconds = time.tv_sec - offset_seconds;
  return labs(seconds) >> 32 != 0 ? -1 : seconds * 1000000000 + time.tv_nsec;
}

jstring JVM_GetTemporaryDirectory(JNIEnv* env) {
  return (*env)->NewStringUTF(env, "/tmp");
}

void JVM_BeforeHalt(void) {}

void JVM_Halt(jint status) {
  exit(status);
}

// Unlike vsnprintf, it gives -1 for text that was cut.
int jio_vsnprintf(char* buffer, size_t size, const char* format, va_list arguments) {
  const int length = vsnprintf(buffer, size, format, arguments);
  return (size_t)length < size ? length : -1;
}

int jio_vfprintf(FILE* file, const char* format, va_list arguments) {
  return vfprintf(file, format, arguments);
}

int jio_snprintf(char* buffer, size_t size, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = jio_vsnprintf(buffer, size, format, arguments);
  va_end(arguments);
  return length;
}

int jio_fprintf(FILE* file, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vfprintf(file, format, arguments);
  va_end(arguments);
  return length;
}
