#pragma once

#include <string>

#include "support/file.h"

namespace jfrnative::cli {

// A private file that gets its name only when it is whole. A failure or an interrupt leaves nothing. One at a time.
class PendingFile {
 public:
  explicit PendingFile(std::string path);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const File& file() const { return file_; }
  // Replaces what has that name.
  void publish();

 private:
  std::string draft_;
  File file_;
};

}  // namespace jfrnative::cli
