#include "host/events/counted_collections.h"

#include <sys/resource.h>

#include <algorithm>

namespace jfrnative::host {
namespace {

// G1 adds a few bytes to each capacity, so that none is 0.
constexpr int64_t kCapacityUnit = 4096;

CpuTime cpu_time_since(const CpuTime& before) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto nanos = [](const timeval& time) { return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_usec * 1000; };
  return {nanos(usage.ru_utime) - before.user, nanos(usage.ru_stime) - before.system};
}

}  // namespace

std::unique_ptr<CountedCollections> CountedCollections::open(const EventContext& context, CollectionWriter& writer) {
  const std::optional<hotspot::Heap> heap = context.structs ? hotspot::Heap::find(*context.structs) : std::nullopt;
  if (!heap) return nullptr;
  auto collections = std::make_unique<CountedCollections>(context, writer, *heap);
  return collections->counters_.text("sun.gc.cause") != nullptr ? std::move(collections) : nullptr;
}

CountedCollections::CountedCollections(const EventContext& context, CollectionWriter& writer, hotspot::Heap heap)
    : context_(context),
      writer_(writer),
      heap_(std::move(heap)),
      counters_(*context.structs),
      names_(hotspot::name_collectors(*context.structs)) {}

int64_t CountedCollections::collector_counter(int collector, std::string_view name) const {
  return counters_.read(fmt::format("sun.gc.collector.{}.{}", collector, name)).value_or(0);
}

// Empty under Parallel, which keeps no such table.
std::vector<int64_t> CountedCollections::bytes_by_age() const {
  std::vector<int64_t> sizes;
  while (const auto size = counters_.read(fmt::format("sun.gc.generation.0.agetable.bytes.{:02}", sizes.size() + 1))) {
    sizes.push_back(*size);
  }
  return sizes;
}

int64_t CountedCollections::unloaded_classes() const {
  return counters_.read("java.cls.unloadedClasses").value_or(0);
}

const char* CountedCollections::cause() const {
  const char* present = counters_.text("sun.gc.cause");
  return present == std::string_view("No GC") ? counters_.text("sun.gc.lastCause") : present;
}

MemorySizes CountedCollections::metaspace_sizes(std::string_view space) const {
  const auto read = [&](std::string_view name) { return counters_.read(fmt::format("sun.gc.{}.{}", space, name)); };
  return {read("used"), read("capacity"), read("maxCapacity")};
}

MemoryState CountedCollections::measure_heap() const {
  const auto used = static_cast<int64_t>(heap_.used());
  const int64_t capacity = counters_.read("sun.gc.generation.0.capacity").value_or(0) +
                           counters_.read("sun.gc.generation.1.capacity").value_or(0);
  return {.heap = {used, std::max(used, capacity / kCapacityUnit * kCapacityUnit), heap_.reserved()},
          .heap_start = heap_.start()};
}

void CountedCollections::resume() {
  for (int collector = 0; collector < kCollectors; collector++)
    counts_[collector] = collector_counter(collector, "invocations");
}

void CountedCollections::before_pause() {
  before_ = measure_heap();
  unloaded_before_ = unloaded_classes();
  cpu_before_ = cpu_time_since({});
}

void CountedCollections::after_pause(const Pause& pause) {
  int64_t next_id = 0;
  std::array<int64_t, kCollectors> runs{};
  for (int collector = 0; collector < kCollectors; collector++) {
    const int64_t count = collector_counter(collector, "invocations");
    runs[collector] = count - counts_[collector].exchange(count);
    next_id += count - runs[collector];
  }
  if (std::ranges::max(runs) == 0) return;  // The pause was for a walk of the heap.

  const CpuTime cpu_time = cpu_time_since(cpu_before_);
  MemoryState after = measure_heap();
  after.metaspace = metaspace_sizes("metaspace");
  after.class_space = metaspace_sizes("compressedclassspace");
  // The VM counts metaspace only after a collection. Unless that unloaded classes, it was the same before.
  if (unloaded_classes() == unloaded_before_) {
    before_.metaspace = after.metaspace;
    before_.class_space = after.class_space;
  }
  ThreadState& thread = context_.recorder().threads().current();
  context_.host.threads().identify_native(thread);

  // A young collection that does not free enough is followed by a full one in the same pause, and nothing tells us how
  // the heap was between them.
  const bool has_two = runs[kYoung] > 0 && runs[kFull] > 0;
  const int64_t young_time = collector_counter(kYoung, "lastExitTime") - collector_counter(kYoung, "lastEntryTime");
  const int64_t first_time = has_two ? std::clamp<int64_t>(young_time, 0, pause.duration) : 0;
  const std::vector<int64_t> ages = runs[kYoung] > 0 && !has_two ? bytes_by_age() : std::vector<int64_t>();
  for (int collector = 0; collector < kCollectors; collector++) {
    if (runs[collector] == 0) continue;
    const bool is_first = has_two && collector == kYoung;
    const bool is_second = has_two && collector == kFull;
    const Pause part =
        is_first ? Pause{pause.start, first_time} : Pause{pause.start + first_time, pause.duration - first_time};
    writer_.write({.id = next_id,
                   .name = std::array{names_.young, names_.full, names_.old}[collector],
                   .cause = collector == kConcurrent ? nullptr : cause(),
                   .is_young = collector == kYoung,
                   .start = part.start,
                   .duration = part.duration,
                   .pauses = {&part, 1},
                   .thread = thread.key,
                   .tenuring_threshold = counters_.read("sun.gc.policy.tenuringThreshold"),
                   .bytes_by_age = collector == kYoung ? ages : std::span<const int64_t>(),
                   .cpu_time = has_two ? std::nullopt : std::optional(cpu_time),
                   .before = is_second ? MemoryState() : before_,
                   .after = is_first ? MemoryState() : after});
    next_id += runs[collector];
  }
}

}  // namespace jfrnative::host
