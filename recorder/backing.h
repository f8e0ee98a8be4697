#pragma once

#include <optional>
#include <string>

#include "recorder/constants.h"
#include "recorder/storage.h"
#include "repository/journal.h"

namespace jfrnative {

// Keeps the blocks and the constants in the journal just while there is a chunk in the repository, and in memory
// otherwise. `chunk` is the open one, or null, and `batch` the last that it has. One thread at a time.
class Backing {
 public:
  Backing(Constants& constants, Storage& storage) : constants_(constants), storage_(storage) {}

  void set_repository(std::string directory) { repository_ = std::move(directory); }

  // When a chunk has been opened or closed.
  void choose(uint64_t batch, const ChunkFile* chunk) { choose(batch, chunk, false); }
  // When it has grown.
  void advance(uint64_t batch, const ChunkFile* chunk);
  // Once a second: reports what the disk has refused, and goes back to the journal when there is room again.
  void repair(uint64_t batch, const ChunkFile* chunk);
  void remove_journal();

 private:
  void choose(uint64_t batch, const ChunkFile* chunk, bool afresh);
  bool is_in_repository(const ChunkFile* chunk) const;
  void take_failures();

  Constants& constants_;
  Storage& storage_;
  std::string repository_;
  std::optional<Journal> journal_;
  bool journaling_ = false;
  bool has_gaps_ = false;  // a block or a constant is in memory alone
  int failed_repairs_ = 0;
  int seconds_to_repair_ = 0;
};

}  // namespace jfrnative
