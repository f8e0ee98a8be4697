#pragma once

#include <string>

#include "host/events/context.h"

namespace jfrnative::host {

struct MemorySizes {
  std::optional<int64_t> used, committed, reserved;
};

// Memory before or after a collection. A summary is written of each part whose use is known.
struct MemoryState {
  MemorySizes heap;
  std::optional<int64_t> heap_start;
  MemorySizes metaspace;  // with the class space
  MemorySizes class_space;
};

struct Pause {
  int64_t start = 0;
  int64_t duration = 0;
};

// Of the whole process, in nanoseconds.
struct CpuTime {
  int64_t user = 0;
  int64_t system = 0;
};

struct Collection {
  int64_t id = 0;
  const char* name = nullptr;
  const char* cause = nullptr;  // null if it is not known
  bool is_young = false;
  int64_t start = 0;
  int64_t duration = 0;
  std::span<const Pause> pauses;
  Key thread = 0;
  std::optional<int64_t> tenuring_threshold;
  std::span<const int64_t> bytes_by_age;  // of the survivors, from age 1
  std::optional<CpuTime> cpu_time;
  MemoryState before, after;
};

// Writes the events of a collection. For one thread at a time, which may be at a safepoint: it calls no JNI, never
// waits for the disk, and takes a lock only for a name that it has not seen.
class CollectionWriter {
 public:
  explicit CollectionWriter(const EventContext& context) : context_(context) {}

  // See EventContext::while_enabled.
  void while_enabled(const std::function<void(jdk::Java, bool)>& turn) const;
  void write(const Collection& collection);

 private:
  void write_summaries(int64_t id, const char* when, int64_t time, const MemoryState& state);
  void commit(const EventType& type, const Pause& span, std::initializer_list<Field> fields);
  Key held_key(const Type& pool, std::string_view text);

  const EventContext& context_;
  const EventType& collection_ = context_.type("jdk.GarbageCollection");
  const EventType& young_ = context_.type("jdk.YoungGarbageCollection");
  const EventType& old_ = context_.type("jdk.OldGarbageCollection");
  const EventType& pause_ = context_.type("jdk.GCPhasePause");
  const EventType& heap_ = context_.type("jdk.GCHeapSummary");
  const EventType& metaspace_ = context_.type("jdk.MetaspaceSummary");
  const EventType& cpu_time_ = context_.type("jdk.GCCPUTime");
  const EventType& ages_ = context_.type("jdk.TenuringDistribution");
  HashMap<const Type*, HashMap<std::string, Key>> keys_;
};

}  // namespace jfrnative::host
