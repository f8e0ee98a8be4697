#pragma once

#include <jvmti.h>

#include <mutex>
#include <optional>
#include <vector>

#include "host/java_host.h"

namespace jfrnative::host {

// Follows a bounded number of sampled objects, spread evenly over all that the program has allocated, and writes an
// OldObjectSample for each that has outlived a collection. Thread-safe, and never destroyed.
class OldObjects {
 public:
  static constexpr size_t kUsualCapacity = 256;

  OldObjects(JavaVM* vm, JavaHost& host, size_t capacity, bool is_hotspot);

  // On the thread that has just allocated `object`, with an IdScope. The sample stands for `weight` bytes.
  void offer(jdk::Java java, jobject object, int64_t size, int64_t weight, int64_t ticks);
  // Walks the heap for at most `cutoff_ticks`, to find what keeps the objects alive. 0 is no walk.
  void emit(jdk::Java java, int64_t cutoff_ticks, bool young_ones_too);

 private:
  struct Followed {
    jdk::WeakRef object;
    int64_t size;
    int64_t ticks;
    int64_t span;  // the bytes allocated since the one before it
    int64_t heap_used;
    Key thread;  // these two are held
    Key stack;
  };

  void turn(bool on);
  void after_collection(jdk::Java java);
  void drop(size_t index);
  void release(const Followed& followed);
  Key held(const Type& pool, Key key);

  JavaVM* vm_;
  JavaHost& host_;
  Recorder& recorder_;
  EventType& type_;
  const size_t capacity_;
  const bool is_hotspot_;
  jvmtiEnv* jvmti_ = nullptr;
  bool is_on_ = false;
  std::atomic<int64_t> last_collection_ = 0;

  // Held across calls into the VM, which may suspend the holder. So nobody waits for it without a limit.
  std::timed_mutex mutex_;
  std::vector<Followed> followed_;  // oldest first
  int64_t unspanned_ = 0;           // bytes since the newest of them
  int64_t seen_collection_ = 0;
  int64_t heap_used_ = 0;
};

}  // namespace jfrnative::host
