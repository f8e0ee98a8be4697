#pragma once

#include <functional>
#include <string>

#include "repository/journal_format.h"
#include "support/bytes.h"

namespace jfrnative {

// Reads the journal of a process that has ended, and changes nothing. What is damaged is reported and passed over.
class JournalReader {
 public:
  using Complain = std::function<void(const std::string&)>;

  static bool exists(const std::string& repository);
  static bool is_in_use(const std::string& repository);
  static bool is_abandoned(const std::string& repository);

  // Throws an Error if there is no sound journal of a version that we know.
  JournalReader(const std::string& repository, Complain complain);

  const journal::Position& position() const { return position_; }
  // Empty if no chunk was open.
  std::string chunk_name() const;
  void read_log(const std::function<void(uint32_t pool, uint64_t key, ByteView bytes)>& visit) const;
  // Gives each block's committed events that are not in the chunk.
  void read_blocks(const std::function<void(ByteView events)>& visit) const;

 private:
  void read_segment(const std::string& path, const std::function<void(ByteView events)>& visit) const;

  std::string directory_;
  Complain complain_;
  journal::Position position_;
};

}  // namespace jfrnative
