#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace jfrnative::tooling {

// Keeps counters up to date, on a thread that starts with the first of them. Thread-safe.
class CounterSampler {
 public:
  ~CounterSampler() { stop(); }

  // `read` must not call into the VM.
  void add(int64_t* counter, std::function<int64_t()> read);
  void stop();

 private:
  void run();

  std::mutex mutex_;
  std::condition_variable stopping_;
  bool stopped_ = false;
  std::vector<std::pair<int64_t*, std::function<int64_t()>>> counters_;
  std::thread thread_;
};

}  // namespace jfrnative::tooling
