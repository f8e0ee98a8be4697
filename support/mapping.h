#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "support/file.h"

namespace jfrnative {

// Owns a range of mapped memory.
class Mapping {
 public:
  Mapping() = default;
  static Mapping anonymous(size_t size);
  // Stores reach the file even if the process is killed. Reserve the range first.
  static Mapping shared(const File& file, uint64_t offset, size_t size);
  static Mapping read_only(const File& file, uint64_t offset, size_t size);

  Mapping(Mapping&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
  Mapping& operator=(Mapping other) noexcept {
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Mapping();

  uint8_t* data() const { return bytes_.data(); }
  size_t size() const { return bytes_.size(); }
  std::span<uint8_t> bytes() const { return bytes_; }

 private:
  Mapping(const File& file, uint64_t offset, size_t size, int protection, int flags);

  std::span<uint8_t> bytes_;
};

}  // namespace jfrnative
