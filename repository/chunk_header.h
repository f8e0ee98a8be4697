#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "support/bytes.h"

namespace jfrnative {

inline constexpr int64_t kTicksPerSecond = 1'000'000'000;

// One moment on both clocks.
struct Moment {
  int64_t epoch_nanos = 0;
  int64_t ticks = 0;
};

struct ChunkHeader {
  static constexpr size_t kSize = 68;
  static constexpr size_t kGenerationOffset = 64;
  static constexpr uint8_t kFinished = 0;
  static constexpr uint8_t kUpdating = 255;

  uint16_t minor_version = 1;
  uint64_t size = kSize;
  uint64_t last_checkpoint = 0;
  uint64_t metadata = 0;
  Moment start;
  int64_t duration_nanos = 0;
  int64_t ticks_per_second = kTicksPerSecond;
  uint8_t generation = 1;
  bool is_final = false;

  std::array<uint8_t, kSize> encode() const;
  // Empty unless `bytes` starts with a header.
  static std::optional<ChunkHeader> decode(ByteView bytes);
};

}  // namespace jfrnative
