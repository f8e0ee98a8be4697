#pragma once

#include <memory>
#include <string>

#include "support/mapping.h"

namespace jfrnative {

// The journal's constants and metadata, appended through a window that slides along the file. One thread at a time.
class JournalLog {
 public:
  // Starts a new log beside the journal's present one, which stays in force until install().
  explicit JournalLog(std::string directory);

  void append(uint32_t pool, uint64_t key, ByteView bytes);
  void install();
  uint64_t size() const { return size_; }

 private:
  std::string path_;
  std::shared_ptr<File> file_ = std::make_shared<File>();  // a call that stalls outlives us
  Mapping window_;
  uint64_t window_offset_ = 0;
  uint64_t size_ = 0;
};

}  // namespace jfrnative
