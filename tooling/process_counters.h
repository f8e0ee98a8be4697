#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "jdk/java.h"
#include "support/hash_map.h"
#include "tooling/perf_counters.h"
#include "tooling/perf_file.h"

namespace jfrnative::tooling {

// hsperfdata for a VM that has none: this process's counters, and the files of others that it reads. Thread-safe.
class ProcessCounters {
 public:
  // Without the file, or if that cannot be made, the counters work within the process.
  explicit ProcessCounters(bool with_file);

  PerfCounters& own() { return own_; }
  // Adds what jps shows of the VM, lets readers in, and removes stale files.
  void publish(jdk::Java java, std::span<const std::string> vm_arguments, bool attachable);
  void remove_file();

  // 0 is this process. Throws what map_perf_file throws.
  std::span<uint8_t> attach(pid_t pid);
  void detach(const void* address);

 private:
  Mapping create_memory(bool with_file);

  std::mutex mutex_;
  std::optional<PerfFile> file_;
  PerfCounters own_;
  HashMap<const void*, Mapping> attached_;
};

}  // namespace jfrnative::tooling
