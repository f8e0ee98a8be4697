#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/hash_map.h"
#include "support/mapping.h"
#include "tooling/perf_format.h"

namespace jfrnative::tooling {

// Named counters, laid out as jstat reads them. Thread-safe.
//
// Readers in other processes take no lock and walk the entries until one has the size 0. So an entry is written
// whole, and then its size is stored with release order.
class PerfCounters {
 public:
  static constexpr size_t kSize = 64 * 1024;
  static constexpr int64_t kTicksPerSecond = 1'000'000'000;

  // `memory` is zeroed and of kSize bytes. Readers wait for publish().
  explicit PerfCounters(Mapping memory);
  void publish();

  // These throw std::invalid_argument if the name is taken. The value stays where it is for as long as this object
  // lives. One that no longer fits still works, but only for this process.
  int64_t* add_long(std::string_view name, Variability variability, Units units, int64_t value);
  std::span<uint8_t> add_bytes(std::string_view name, Variability variability, ByteView value, size_t capacity);
  // A constant, cut at 1,024 bytes as HotSpot does.
  void add_string(std::string_view name, std::string_view value);

  std::span<uint8_t> bytes() const { return memory_.bytes(); }
  // Since this object was made.
  int64_t ticks() const;

 private:
  uint8_t* add(std::string_view name, PerfEntry entry, ByteView value, size_t capacity);
  PerfPrologue& prologue() const { return *reinterpret_cast<PerfPrologue*>(memory_.data()); }

  const Mapping memory_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  HashSet<std::string> names_;
  std::deque<std::vector<int64_t>> overflow_;
};

}  // namespace jfrnative::tooling
