#pragma once

#include <array>

#include "host/events/collection_writer.h"
#include "hotspot/collectors.h"
#include "hotspot/heap.h"
#include "hotspot/perf_counters.h"

namespace jfrnative::host {

// Tells from HotSpot's counters what Serial, Parallel or G1 did in a pause. Its calls come at safepoints.
class CountedCollections {
 public:
  // Null under another collector, or with -XX:-UsePerfData.
  static std::unique_ptr<CountedCollections> open(const EventContext& context, CollectionWriter& writer);
  CountedCollections(const EventContext& context, CollectionWriter& writer, hotspot::Heap heap);

  // Collections that came before are not reported.
  void resume();
  void before_pause();
  void after_pause(const Pause& pause);

 private:
  // In the order of the VM's counters.
  enum Collector : uint8_t { kYoung, kFull, kConcurrent, kCollectors };

  int64_t collector_counter(int collector, std::string_view name) const;
  MemorySizes metaspace_sizes(std::string_view space) const;
  MemoryState measure_heap() const;
  std::vector<int64_t> bytes_by_age() const;
  int64_t unloaded_classes() const;
  const char* cause() const;

  const EventContext& context_;
  CollectionWriter& writer_;
  const hotspot::Heap heap_;
  const hotspot::PerfCounters counters_;
  const hotspot::Collectors names_;
  std::array<std::atomic<int64_t>, kCollectors> counts_{};
  MemoryState before_;
  CpuTime cpu_before_;
  int64_t unloaded_before_ = 0;
};

}  // namespace jfrnative::host
