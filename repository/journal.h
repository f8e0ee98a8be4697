#pragma once

#include <string>

#include "repository/chunk_file.h"
#include "repository/journal_format.h"
#include "support/mapping.h"

namespace jfrnative {

// The journal's directory and its position. The directory is removed with this object.
class Journal {
 public:
  explicit Journal(const std::string& repository);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  const std::string& directory() const { return directory_; }
  // False if `repository` is another one, or someone has deleted our files.
  bool serves(const std::string& repository) const;
  // Declares that the blocks' batches up to `batch` are in `chunk`, which is null while none is open.
  void advance(uint64_t batch, const ChunkFile* chunk);

 private:
  std::string directory_;
  File state_file_;  // locked for as long as the process lives
  Mapping state_;
};

}  // namespace jfrnative
