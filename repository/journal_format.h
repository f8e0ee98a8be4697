#pragma once

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <string>

#include "repository/chunk_header.h"

// The files from which a dead process's open chunk is completed. docs/journal.md describes them.
namespace jfrnative::journal {

inline constexpr std::array<char, 8> kMagic{'J', 'F', 'R', 'N', 'J', 'R', 'N', 'L'};
inline constexpr uint32_t kVersion = 1;

inline constexpr const char* kDirectoryName = "journal";
inline constexpr const char* kStateName = "state";
inline constexpr const char* kLogName = "log";
inline constexpr const char* kBufferPrefix = "buffers-";

inline std::string buffer_path(const std::string& directory, uint64_t serial, size_t block_size) {
  return fmt::format("{}/{}{}-{}", directory, kBufferPrefix, serial, block_size);
}

// How far the open chunk is known to be written.
struct Position {
  uint64_t batch = 0;
  uint64_t chunk_size = 0;
  uint64_t last_checkpoint = 0;
  Moment chunk_start;
  std::array<char, 256> chunk_name{};  // empty while no chunk is open
};

// The writer fills the position that is not current, then flips `current` with a release store.
struct State {
  std::array<char, 8> magic;
  uint32_t version;
  std::atomic<uint32_t> current;
  uint64_t pid;
  std::array<Position, 2> positions;
};

// Starts each record of the log. `size` is stored last, with release; 0 ends the log.
struct RecordHeader {
  static constexpr size_t kAlignment = 8;

  std::atomic<uint32_t> size;  // of this header and the bytes after it, without padding
  uint32_t pool;               // the constant's type id, or kMetadataPool
  uint64_t key;

  static size_t padded(size_t size) { return (size + kAlignment - 1) / kAlignment * kAlignment; }
};

inline constexpr uint32_t kMetadataPool = 0;
inline constexpr uint64_t kWholeMetadata = 0;  // any other key: a descriptor of that one type

}  // namespace jfrnative::journal
