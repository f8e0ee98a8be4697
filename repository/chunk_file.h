#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "repository/chunk_header.h"
#include "support/file.h"

namespace jfrnative {

inline constexpr uint64_t kMetadataTypeId = 0;
inline constexpr uint64_t kCheckpointTypeId = 1;

// A chunk being written. Readers see what was appended only once it is published. A call that throws changes nothing
// that they can see, and may be tried again.
class ChunkFile {
 public:
  enum class Stage { kFlush, kFinish, kFinishRepository };

  // Starts a chunk at `offset` of the file. `header_pool` is the id of the type that carries a copy of the header to
  // remote streams; JDKs from before streaming have none.
  ChunkFile(File file, uint64_t offset, Moment start, std::optional<uint64_t> header_pool);

  const ChunkHeader& header() const { return header_; }
  const std::string& path() const { return file_.path(); }
  bool is_deleted() const { return file_.is_deleted(); }

  void append(std::span<const ByteView> records);
  void append_metadata(int64_t ticks, uint64_t id, ByteView descriptor);
  // `pools` is their number, then each pool's type, number of entries and entries.
  void append_checkpoint(int64_t ticks, std::span<const ByteView> pools);
  // Takes the records appended so far, which were copied from another chunk, to have their last checkpoint here.
  void continue_checkpoints(uint64_t offset) { header_.last_checkpoint = offset; }
  void publish(Moment now, Stage stage);
  // Finishes the chunk as it was last published, or empties it.
  void abandon(Moment now) noexcept;

 private:
  Bytes checkpoint_start(int64_t ticks, uint8_t flags) const;
  uint64_t append_record(ByteView start, std::span<const ByteView> rest);
  void append_header_copy(int64_t ticks, ChunkHeader next, Stage stage);
  void write_header(const ChunkHeader& next);

  File file_;
  uint64_t offset_;
  std::optional<uint64_t> header_pool_;
  ChunkHeader header_;
  ChunkHeader published_;
  bool has_debris_ = false;  // a failed write may have left bytes past the end
};

}  // namespace jfrnative
