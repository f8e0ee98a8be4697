// Preloaded into a JVM, this fills or stalls the disk and moves the clock when jfrnative.programs.Faults says so.
// Of all that is in the process, only the recorder calls pwritev and posix_fallocate.
#include <dlfcn.h>
#include <fcntl.h>
#include <jni.h>
#include <malloc.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace {

std::atomic<bool> is_full;
std::atomic<bool> is_stalled;
std::atomic<time_t> clock_offset;

void await_disk() {
  while (is_stalled) usleep(20'000);
}

jlong set_limit(int resource, jlong value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  const rlimit changed{static_cast<rlim_t>(value), limit.rlim_max};
  setrlimit(resource, &changed);
  return static_cast<jlong>(limit.rlim_cur);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, readability-identifier-naming)
#pragma GCC visibility push(default)
extern "C" {

// A full disk still takes what overwrites, and the little that fits in the file's last block.
ssize_t pwritev(int descriptor, const iovec* pieces, int count, off_t offset) {
  await_disk();
  struct stat status{};
  if (!is_full || fstat(descriptor, &status) != 0) return REAL(pwritev)(descriptor, pieces, count, offset);
  const off_t room = (status.st_size + 4095) / 4096 * 4096 - offset;
  if (room <= 0) return errno = ENOSPC, -1;
  const size_t size = pieces[0].iov_len;
  return pwrite(descriptor, pieces[0].iov_base, size < static_cast<size_t>(room) ? size : room, offset);
}

int posix_fallocate(int descriptor, off_t offset, off_t size) {
  await_disk();
  return is_full ? ENOSPC : REAL(posix_fallocate)(descriptor, offset, size);
}

int rename(const char* from, const char* to) noexcept {
  await_disk();
  return REAL(rename)(from, to);
}

int unlink(const char* path) noexcept {
  await_disk();
  return REAL(unlink)(path);
}

int mkdir(const char* path, mode_t mode) noexcept {
  if (is_full && access(path, F_OK) != 0) return errno = ENOSPC, -1;
  return REAL(mkdir)(path, mode);
}

// Not through dlsym, since allocators and signal handlers ask for the time.
int clock_gettime(clockid_t clock, timespec* time) noexcept {
  const auto result = static_cast<int>(syscall(SYS_clock_gettime, clock, time));
  if (result == 0 && clock == CLOCK_REALTIME) time->tv_sec += clock_offset;
  return result;
}

int gettimeofday(timeval* time, void* /*zone*/) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  *time = {now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

void Java_jfrnative_programs_Faults_fillDisk(JNIEnv* /*env*/, jclass /*type*/, jboolean on) {
  is_full = on;
}

void Java_jfrnative_programs_Faults_stallDisk(JNIEnv* /*env*/, jclass /*type*/, jboolean on) {
  is_stalled = on;
}

void Java_jfrnative_programs_Faults_moveClock(JNIEnv* /*env*/, jclass /*type*/, jlong seconds) {
  clock_offset += seconds;
}

jlong Java_jfrnative_programs_Faults_limitFileSize(JNIEnv* /*env*/, jclass /*type*/, jlong bytes) {
  return set_limit(RLIMIT_FSIZE, bytes);
}

jlong Java_jfrnative_programs_Faults_limitDescriptors(JNIEnv* /*env*/, jclass /*type*/, jlong count) {
  return set_limit(RLIMIT_NOFILE, count);
}

jint Java_jfrnative_programs_Faults_fork(JNIEnv* /*env*/, jclass /*type*/, jboolean exec) {
  const pid_t child = fork();
  if (child == 0) {
    if (exec) execl("/bin/sh", "sh", "-c", "ls -l /proc/self/fd/ >inherited", nullptr);
    std::exit(exec ? EXIT_FAILURE : EXIT_SUCCESS);
  }
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

jlong Java_jfrnative_programs_Faults_allocatedBytes(JNIEnv* /*env*/, jclass /*type*/) {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<jlong>(heap.uordblks + heap.hblkhd);
}
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name, readability-identifier-naming)
