#pragma once

#include <array>
#include <cstdint>

// Version 2.0 of the hsperfdata format: a prologue, then entries. Numbers are in the machine's byte order.
namespace jfrnative::tooling {

// The numbers are also those that jdk.internal.perf.Perf takes.
enum class Units : uint8_t { kNone = 1, kBytes, kTicks, kEvents, kString, kHertz };
enum class Variability : uint8_t { kConstant = 1, kMonotonic, kVariable };

constexpr std::array<uint8_t, 4> kPerfMagic = {0xCA, 0xFE, 0xC0, 0xC0};

struct PerfPrologue {
  std::array<uint8_t, 4> magic;
  uint8_t little_endian;
  uint8_t major_version;
  uint8_t minor_version;
  uint8_t accessible;  // readers wait until this is set
  int32_t used;
  int32_t overflow;  // bytes of the entries that did not fit
  int64_t modified_ticks;
  int32_t first_entry;
  int32_t entry_count;
};
static_assert(sizeof(PerfPrologue) == 32);

// The name follows, with a NUL, and then the value. Offsets count from the entry's start.
struct PerfEntry {
  int32_t size;
  int32_t name_offset;
  int32_t array_length;  // 0 for a single value
  char type;             // as in a field descriptor
  uint8_t supported;     // whether the name is in a stable name space
  Units units;
  Variability variability;
  int32_t value_offset;
};
static_assert(sizeof(PerfEntry) == 20);

}  // namespace jfrnative::tooling
