#include "recorder/output.h"

#include <fcntl.h>

#include "recorder/retention.h"
#include "repository/folders.h"

namespace jfrnative {
namespace {

constexpr size_t kBlocksPerBatch = 32;

}  // namespace

Output::Output(const Clock& clock, Schema& schema, Constants& constants, Storage& storage, const EventType& data_loss)
    : clock_(clock), schema_(schema), constants_(constants), storage_(storage), data_loss_(data_loss) {
  mark_boundary();
}

void Output::set_repository(std::string directory) {
  const std::lock_guard lock(mutex_);
  backing_.set_repository(std::move(directory));
}

void Output::set_memory_size(size_t bytes) {
  const std::lock_guard lock(mutex_);
  memory_size_ = bytes;
  storage_.set_retained_bytes(chunk_ ? 0 : memory_size_);
}

void Output::set_path(std::optional<std::string> path) {
  const std::lock_guard lock(mutex_);
  if (recording_) close_chunk();
  path_ = std::move(path);
  if (recording_) open_chunk();
}

void Output::begin() {
  const std::lock_guard lock(mutex_);
  if (recording_) return;
  // What is left in the blocks was committed while nothing recorded, or belongs to an earlier recording in memory.
  write_batch(storage_.pool().drainable(false));
  mark_boundary();
  recording_ = true;
  open_chunk();
}

void Output::end() {
  const std::lock_guard lock(mutex_);
  if (recording_) close_chunk();
  recording_ = false;
  path_.reset();
  backing_.choose(batch_, nullptr);
  write_batch(storage_.pool().drainable(false));
}

void Output::remove_journal() {
  const std::lock_guard lock(mutex_);
  backing_.remove_journal();
}

bool Output::flush() {
  const std::lock_guard lock(mutex_);
  if (!has_chunk()) return false;
  const Moment now = clock_.moment();
  drain(false);
  chunk_->write_loss(data_loss_, now.ticks);
  chunk_->publish(now, ChunkFile::Stage::kFlush);
  backing_.advance(batch_, file());
  return true;
}

void Output::write_full_blocks() {
  const std::lock_guard lock(mutex_);
  if (has_chunk() || !recording_) return drain(true);
  const std::vector<BlockPool::Drainable> oldest = blocks_beyond(storage_.pool(), memory_size_);
  if (path_) {  // they were meant for the disk
    for (const auto& [block, retirement] : oldest) storage_.count_loss(block->unwritten().size());
  }
  write_batch(oldest);
}

void Output::keep_house() {
  const std::lock_guard lock(mutex_);
  if (has_chunk()) {
    chunk_->write_loss(data_loss_, clock_.now());
    backing_.advance(batch_, file());
  } else if (recording_ && rotation_ == Rotation::kNotDue) {
    reopen_chunk();
  }
  backing_.repair(batch_, file());
  storage_.trim();
}

void Output::collect_constants(const Type* kept_pool) {
  const std::lock_guard lock(mutex_);
  if (chunk_) {
    chunk_->write_constants(clock_.now());
    backing_.advance(batch_, file());
  } else {
    const size_t discarded = discard_strings_beyond(storage_.pool(), schema_, constants_, memory_size_);
    if (recording_ && path_) storage_.count_loss(discarded);
  }
  free_unused(storage_.pool(), schema_, constants_, kept_pool,
              chunk_ ? chunk_->event_types() : std::span<const uint64_t>());
}

bool Output::ask_for_rotation() {
  // Java would wait for the disk under locks that the program's threads need.
  if (rotation_ == Rotation::kNotDue || storage_.is_stalled()) return false;
  // The open chunk is better than one that cannot be opened.
  if (!File(open("/", O_PATH | O_CLOEXEC), "/")) return false;
  rotation_ = Rotation::kAsked;
  return true;
}

void Output::want_rotation() {
  Rotation not_due = Rotation::kNotDue;
  if (rotation_.compare_exchange_strong(not_due, Rotation::kDue)) full_chunk_notice_ = true;
}

void Output::drain(bool retired_only) {
  const std::vector<BlockPool::Drainable> blocks = storage_.pool().drainable(retired_only);
  for (size_t first = 0; first < blocks.size(); first += kBlocksPerBatch) {
    write_batch(std::span(blocks).subspan(first, std::min(kBlocksPerBatch, blocks.size() - first)));
  }
  // Under a limit on files, a chunk ends while it has room for its constants and for what comes until Java rotates.
  const uint64_t limit = std::max<uint64_t>(file_size_limit() / 2, ChunkHeader::kSize);
  if (chunk_ && file()->header().size > std::min(chunk_size_limit_.load(), limit)) want_rotation();
}

// Without a chunk, the events are discarded.
void Output::write_batch(std::span<const BlockPool::Drainable> blocks) {
  batch_++;
  std::vector<ByteView> pieces;
  size_t size = 0;
  for (const auto& [block, retirement] : blocks) {
    const ByteView events = block->unwritten();
    if (events.empty()) continue;
    block->mark_written(events, batch_);
    pieces.push_back(events);
    size += events.size();
  }
  if (const uint64_t count = chunk_ ? chunk_->write_events(pieces, size) : 0) {
    totals_.events += count;
    totals_.event_bytes += size;
  }
  backing_.advance(batch_, file());
  for (const auto& [block, retirement] : blocks) {
    if (retirement != 0) storage_.pool().recycle(*block);
  }
  storage_.note_progress();
}

// Readers skip a chunk that does not start after the one before it, even if the wall clock was set back.
void Output::mark_boundary() {
  const Moment now = clock_.moment();
  const bool went_back = now.epoch_nanos <= boundary_.epoch_nanos;
  if (now.epoch_nanos < boundary_.epoch_nanos - kTicksPerSecond) {
    clock_warning_("the clock was set back; times in the recording are too late until it has caught up");
  }
  boundary_ = {went_back ? boundary_.epoch_nanos + 1 : now.epoch_nanos, now.ticks};
  chunk_start_nanos_ = boundary_.epoch_nanos;
}

void Output::open_chunk() {
  try {
    if (path_) chunk_.emplace(schema_, constants_, storage_, *path_, boundary_, reported_loss_);
  } catch (const Error& error) {
    storage_.warnings().report(error);
  }
  const bool was_in_memory = storage_.set_retained_bytes(chunk_ ? 0 : memory_size_) != 0;
  backing_.choose(batch_, file());
  if (!chunk_) return;
  totals_.chunks++;
  if (was_in_memory) drain(false);
}

void Output::reopen_chunk() {
  if (!path_) return;
  restore_chunk_file(*path_);
  open_chunk();
}

// The events wait in memory, and Java is asked to rotate, since that is how it finds out which chunks are gone.
bool Output::has_chunk() {
  if (!chunk_ || !file()->is_deleted()) return chunk_.has_value();
  mark_boundary();
  chunk_->finish_deleted(boundary_);
  chunk_.reset();
  chunk_was_deleted_ = true;
  storage_.set_retained_bytes(memory_size_);
  backing_.choose(batch_, nullptr);
  want_rotation();
  return false;
}

void Output::close_chunk() {
  if (!has_chunk()) {
    // Unless Java is to find it gone, the chunk may be wanted for a dump. JDK 11, with its ".part", cannot bear to.
    const bool stays_gone = chunk_was_deleted_ && rotation_ == Rotation::kAsked && !path_->ends_with(".part");
    if (!stays_gone) reopen_chunk();
  }
  if (chunk_) {
    drain(true);
    mark_boundary();
    drain(false);
    chunk_->write_loss(data_loss_, boundary_.ticks);
    chunk_->finish(boundary_,
                   chunk_is_final_.exchange(false) ? ChunkFile::Stage::kFinishRepository : ChunkFile::Stage::kFinish);
    chunk_.reset();
  }
  chunk_was_deleted_ = false;
  rotation_ = Rotation::kNotDue;
}

}  // namespace jfrnative
