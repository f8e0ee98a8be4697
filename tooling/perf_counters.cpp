#include "tooling/perf_counters.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace jfrnative::tooling {
namespace {

constexpr size_t kMaxStringBytes = 1024;

size_t round_up_to_long(size_t size) {
  return (size + sizeof(int64_t) - 1) / sizeof(int64_t) * sizeof(int64_t);
}

}  // namespace

PerfCounters::PerfCounters(Mapping memory) : memory_(std::move(memory)) {
  prologue() = {.magic = kPerfMagic,
                .little_endian = std::endian::native == std::endian::little,
                .major_version = 2,
                .used = sizeof(PerfPrologue),
                .first_entry = sizeof(PerfPrologue)};
}

void PerfCounters::publish() {
  std::atomic_ref(prologue().accessible).store(1, std::memory_order_release);
}

int64_t* PerfCounters::add_long(std::string_view name, Variability variability, Units units, int64_t value) {
  const PerfEntry entry{.type = 'J', .units = units, .variability = variability};
  return reinterpret_cast<int64_t*>(add(name, entry, {reinterpret_cast<uint8_t*>(&value), sizeof value}, sizeof value));
}

std::span<uint8_t> PerfCounters::add_bytes(std::string_view name, Variability variability, ByteView value,
                                           size_t capacity) {
  // One more byte, which stays NUL.
  const PerfEntry entry{.array_length = static_cast<int32_t>(capacity + 1),
                        .type = 'B',
                        .units = Units::kString,
                        .variability = variability};
  return {add(name, entry, value.first(std::min(value.size(), capacity)), capacity + 1), capacity + 1};
}

void PerfCounters::add_string(std::string_view name, std::string_view value) {
  add_bytes(name, Variability::kConstant, bytes_of(value), std::min(value.size(), kMaxStringBytes));
}

int64_t PerfCounters::ticks() const {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count();
}

uint8_t* PerfCounters::add(std::string_view name, PerfEntry entry, ByteView value, size_t capacity) {
  const std::lock_guard lock(mutex_);
  if (!names_.emplace(name).second) throw std::invalid_argument("PerfData name already exists");

  PerfPrologue& header = prologue();
  const size_t value_offset = round_up_to_long(sizeof entry + name.size() + 1);
  const size_t size = value_offset + round_up_to_long(capacity);
  if (size > memory_.size() - header.used) {
    header.overflow = static_cast<int32_t>(std::min<size_t>(header.overflow + size, INT32_MAX));
    auto* place = reinterpret_cast<uint8_t*>(overflow_.emplace_back(capacity / sizeof(int64_t) + 1).data());
    std::ranges::copy(value, place);
    return place;
  }

  uint8_t* start = memory_.data() + header.used;
  entry.name_offset = sizeof entry;
  entry.value_offset = static_cast<int32_t>(value_offset);
  entry.supported = name.starts_with("java.") || name.starts_with("com.sun.");
  std::memcpy(start, &entry, sizeof entry);
  std::ranges::copy(name, start + sizeof entry);
  std::ranges::copy(value, start + value_offset);
  std::atomic_ref(reinterpret_cast<PerfEntry*>(start)->size)
      .store(static_cast<int32_t>(size), std::memory_order_release);

  header.used += static_cast<int32_t>(size);
  header.modified_ticks = ticks();
  std::atomic_ref(header.entry_count).fetch_add(1, std::memory_order_release);
  return start + value_offset;
}

}  // namespace jfrnative::tooling
