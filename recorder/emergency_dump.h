#pragma once

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <mutex>
#include <string>

#include "recorder/recorder.h"

namespace jfrnative {

// Writes hs_err_pidPID.jfr or hs_oom_pidPID.jfr for a process that ends while it records. Is never destroyed.
//
// The thread that ends the process may have no stack left, and may hold any lock. So it only sets `cause_`, posts
// `wanted_` and watches `progress_` until `is_done_`, and a thread that has waited for this does the work. If that
// meets a lock which is never released, it recovers from the journal, which takes none.
class EmergencyDump {
 public:
  enum class Cause { kCrash, kOutOfMemory };

  explicit EmergencyDump(Recorder& recorder) : recorder_(recorder) {}

  // Empty means the working directory.
  void set_directory(std::string directory);
  std::string directory() const;
  // Empty once Java's shutdown hook has done its work.
  void set_repository(std::string repository);

  // Once, before anything records.
  void prepare();
  // Safe in a signal handler. Gives up when the work makes no progress for ten seconds.
  void write(Cause cause) noexcept;

 private:
  void await_and_write();
  void write_and_announce();
  bool flush();
  File create_file();
  void write_file(const File& file, const std::string& repository);

  Recorder& recorder_;
  const pid_t owner_ = getpid();  // a forked child has no such thread
  sem_t wanted_{};
  std::atomic<Cause> cause_ = Cause::kCrash;
  std::atomic<Key> thread_ = 0;
  std::atomic<uint64_t> progress_ = 0;
  std::atomic<bool> is_done_ = false;

  mutable std::mutex mutex_;
  std::string directory_;
  std::string repository_;
};

}  // namespace jfrnative
