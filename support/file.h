#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "support/bytes.h"

namespace jfrnative {

// An open descriptor, closed on exec. Every failure throws an Error that names the file.
class File {
 public:
  File() = default;
  // `flags` and `mode` are those of open(2).
  File(std::string path, int flags, mode_t mode = 0600);
  // Takes over `descriptor`; `name` is for messages.
  File(int descriptor, std::string name) : descriptor_(descriptor), path_(std::move(name)) {}
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)), path_(std::move(other.path_)) {}
  File& operator=(File other) noexcept;
  ~File();

  explicit operator bool() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }
  const std::string& path() const { return path_; }

  File duplicate() const;
  uint64_t size() const;
  // Whether its last name has been removed.
  bool is_deleted() const;
  void resize(uint64_t size) const;
  // Allocates disk space, so that a store through a mapping cannot end in SIGBUS.
  void reserve(uint64_t offset, uint64_t size) const;
  void write(ByteView bytes) const;
  void write_at(uint64_t offset, ByteView bytes) const;
  void write_at(uint64_t offset, std::span<const ByteView> pieces) const;
  // Fills `bytes` unless the file ends first, and returns how many were read.
  size_t read_at(uint64_t offset, std::span<uint8_t> bytes) const;

 private:
  int descriptor_ = -1;
  std::string path_;
};

// That of ulimit -f, in bytes.
uint64_t file_size_limit();

// Reads to the end, so it suits pipes and /proc too.
std::string read_file(const std::string& path);

}  // namespace jfrnative
