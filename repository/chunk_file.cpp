#include "repository/chunk_file.h"

#include <algorithm>
#include <vector>

#include "repository/encoding.h"
#include "support/error.h"

namespace jfrnative {
namespace {

constexpr uint8_t kFlushCheckpoint = 1;
constexpr uint8_t kHeaderCheckpoint = 2;

size_t total_size(std::span<const ByteView> pieces) {
  size_t size = 0;
  for (const ByteView piece : pieces) size += piece.size();
  return size;
}

// Positive, whatever the wall clock did in between.
int64_t nanos_between(Moment start, Moment end) {
  return std::max<int64_t>(static_cast<int64_t>(static_cast<uint64_t>(end.epoch_nanos) - start.epoch_nanos), 1);
}

Bytes record_start(uint64_t type, int64_t ticks) {
  Bytes start;
  for (const uint64_t value : {type, static_cast<uint64_t>(ticks), uint64_t{0}}) append_varint(start, value);
  return start;
}

}  // namespace

ChunkFile::ChunkFile(File file, uint64_t offset, Moment start, std::optional<uint64_t> header_pool)
    : file_(std::move(file)), offset_(offset), header_pool_(header_pool) {
  header_.minor_version = header_pool ? 1 : 0;
  header_.start = start;
  published_ = header_;
  // Truncating a file that is already empty makes ext4 write it out when it is closed.
  if (file_.size() > offset) file_.resize(offset);
  file_.write_at(offset, header_.encode());
}

void ChunkFile::append(std::span<const ByteView> records) {
  const bool had_debris = std::exchange(has_debris_, true);
  file_.write_at(offset_ + header_.size, records);
  has_debris_ = had_debris;
  header_.size += total_size(records);
}

uint64_t ChunkFile::append_record(ByteView start, std::span<const ByteView> rest) {
  const uint64_t position = header_.size;
  const Bytes size = record_size_prefix(start.size() + total_size(rest));
  std::vector<ByteView> pieces{size, start};
  pieces.append_range(rest);
  append(pieces);
  return position;
}

void ChunkFile::append_metadata(int64_t ticks, uint64_t id, ByteView descriptor) {
  Bytes start = record_start(kMetadataTypeId, ticks);
  append_varint(start, id);
  header_.metadata = append_record(start, {&descriptor, 1});
}

Bytes ChunkFile::checkpoint_start(int64_t ticks, uint8_t flags) const {
  Bytes start = record_start(kCheckpointTypeId, ticks);
  append_varint(start, header_.last_checkpoint == 0 ? 0 : header_.last_checkpoint - header_.size);
  start.push_back(flags);
  return start;
}

void ChunkFile::append_checkpoint(int64_t ticks, std::span<const ByteView> pools) {
  header_.last_checkpoint = append_record(checkpoint_start(ticks, 0), pools);
}

void ChunkFile::append_header_copy(int64_t ticks, ChunkHeader next, Stage stage) {
  Bytes start = checkpoint_start(ticks, kHeaderCheckpoint | (stage == Stage::kFlush ? kFlushCheckpoint : 0));
  // One pool with one entry, under the key 1: an array of bytes.
  for (const uint64_t value : std::array<uint64_t, 5>{1, *header_pool_, 1, 1, ChunkHeader::kSize}) {
    append_varint(start, value);
  }
  const size_t body_size = start.size() + ChunkHeader::kSize;
  next.last_checkpoint = header_.size;
  next.size = header_.size + record_size_prefix(body_size).size() + body_size;
  append_bytes(start, next.encode());
  header_.last_checkpoint = append_record(start, {});
}

void ChunkFile::publish(Moment now, Stage stage) {
  ChunkHeader next = header_;
  next.duration_nanos = nanos_between(next.start, now);
  next.generation = static_cast<uint8_t>(stage == Stage::kFlush ? next.generation % 254 + 1 : ChunkHeader::kFinished);
  next.is_final = stage == Stage::kFinishRepository;
  if (header_pool_) {
    append_header_copy(now.ticks, next, stage);
  } else if (header_.last_checkpoint == 0) {
    const std::array<uint8_t, 1> no_pools{};
    append_checkpoint(now.ticks, std::array{ByteView(no_pools)});
  }
  next.size = header_.size;
  next.last_checkpoint = header_.last_checkpoint;
  if (has_debris_) file_.resize(offset_ + next.size);
  has_debris_ = false;
  write_header(next);
  header_ = published_ = next;
}

// Readers read the generation before and after the fields, and try again if it is kUpdating or has changed.
void ChunkFile::write_header(const ChunkHeader& next) {
  const uint64_t generation_offset = offset_ + ChunkHeader::kGenerationOffset;
  ChunkHeader updating = next;
  updating.generation = ChunkHeader::kUpdating;
  file_.write_at(generation_offset, ByteView(&updating.generation, 1));
  file_.write_at(offset_, updating.encode());
  file_.write_at(generation_offset, ByteView(&next.generation, 1));
}

void ChunkFile::abandon(Moment now) noexcept {
  const bool readable = published_.metadata != 0;
  try {
    file_.resize(offset_ + (readable ? published_.size : 0));
    published_.generation = ChunkHeader::kFinished;
    published_.duration_nanos = nanos_between(published_.start, now);
    if (readable) write_header(published_);
  } catch (const std::exception&) {
    // The caller has reported the failure that brought us here, and this is the same one.
  }
}

}  // namespace jfrnative
