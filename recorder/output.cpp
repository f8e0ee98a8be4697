#include "recorder/output.h"

#include <fcntl.h>

#include "recorder/references.h"
#include "support/error.h"

namespace jfrnative {
namespace {

constexpr size_t kBlocksPerBatch = 32;
constexpr std::chrono::milliseconds kPatienceForStrings(1000);

}  // namespace

Output::Output(const Clock& clock, Schema& schema, Constants& constants, Storage& storage)
    : clock_(clock), schema_(schema), constants_(constants), storage_(storage) {
  mark_boundary();
}

template <typename Write>
bool Output::attempt(Write write) {
  try {
    write();
    return true;
  } catch (const Error& error) {
    disk_warning_("{}; events are dropped until that works again", error.what());
    return false;
  }
}

void Output::set_repository(std::string directory) {
  const std::lock_guard lock(mutex_);
  repository_ = std::move(directory);
}

void Output::set_memory_size(size_t bytes) {
  const std::lock_guard lock(mutex_);
  memory_size_ = bytes;
  storage_.set_retained_bytes(chunk_ ? 0 : memory_size_);
}

void Output::mark_chunk_final() {
  const std::lock_guard lock(mutex_);
  chunk_is_final_ = true;
}

void Output::set_path(std::optional<std::string> path) {
  const std::lock_guard lock(mutex_);
  path_ = std::move(path);
  if (!recording_) return;
  const bool had_chunk = chunk_.has_value();
  if (had_chunk) finish_chunk();
  open_chunk();
  if (!had_chunk && chunk_) drain(false);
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
  if (chunk_) finish_chunk();
  recording_ = false;
  path_.reset();
  choose_backing();
  write_batch(storage_.pool().drainable(false));
}

void Output::remove_journal() {
  const std::lock_guard lock(mutex_);
  repository_.clear();
  choose_backing();
  journal_.reset();
}

void Output::flush() {
  const std::lock_guard lock(mutex_);
  if (!chunk_) return;
  const Moment now = clock_.moment();
  drain(false);
  attempt([&] { chunk_->publish(now, ChunkFile::Stage::kFlush); });
  if (journaling_) journal_->advance(batch_, &chunk_->file());
}

void Output::write_full_blocks() {
  const std::lock_guard lock(mutex_);
  if (chunk_ || !recording_) {
    drain(true);
  } else {
    drop_oldest();
  }
}

void Output::trim() {
  const std::lock_guard lock(mutex_);
  storage_.trim();
}

void Output::drain(bool retired_only) {
  const std::vector<BlockPool::Drainable> blocks = storage_.pool().drainable(retired_only);
  for (size_t first = 0; first < blocks.size(); first += kBlocksPerBatch) {
    write_batch(std::span(blocks).subspan(first, std::min(kBlocksPerBatch, blocks.size() - first)));
  }
  if (chunk_ && chunk_->file().header().size > chunk_size_limit_ && !chunk_is_full_.exchange(true)) {
    full_chunk_notice_ = true;
  }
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
  const auto write = [&] {
    totals_.events += chunk_->write_events(pieces);
    totals_.event_bytes += size;
  };
  if (chunk_ && !attempt(write)) storage_.count_loss(size);
  if (journal_) journal_->advance(batch_, journaling_ && chunk_ ? &chunk_->file() : nullptr);
  for (const auto& [block, retirement] : blocks) {
    if (retirement != 0) storage_.pool().recycle(*block);
  }
  storage_.note_progress();
}

void Output::drop_oldest() {
  if (storage_.pool().backlog() <= memory_size_) return;
  std::vector<BlockPool::Drainable> blocks = storage_.pool().drainable(true);
  size_t kept = 0;
  // The newest block stays whatever its size, or an event larger than the memory would never be seen.
  while (!blocks.empty() && (kept == 0 || kept + blocks.back().block->size() <= memory_size_)) {
    kept += blocks.back().block->size();
    blocks.pop_back();
  }
  if (path_) {  // the chunk could not be opened
    for (const auto& [block, retirement] : blocks) storage_.count_loss(block->unwritten().size());
  }
  write_batch(blocks);
}

// Readers skip a chunk that does not start after the one before it, even if the wall clock was set back.
void Output::mark_boundary() {
  const Moment now = clock_.moment();
  const bool went_back = now.epoch_nanos <= boundary_.epoch_nanos;
  boundary_ = {went_back ? boundary_.epoch_nanos + 1 : now.epoch_nanos, now.ticks};
  chunk_start_nanos_ = boundary_.epoch_nanos;
}

void Output::open_chunk() {
  if (path_) {
    attempt([&] {
      chunk_.emplace(schema_, constants_, File(*path_, O_WRONLY | O_CREAT), 0, boundary_, kPatienceForStrings);
      totals_.chunks++;
    });
  }
  storage_.set_retained_bytes(chunk_ ? 0 : memory_size_);
  choose_backing();
}

void Output::finish_chunk() {
  drain(true);
  mark_boundary();
  drain(false);
  const auto stage =
      std::exchange(chunk_is_final_, false) ? ChunkFile::Stage::kFinishRepository : ChunkFile::Stage::kFinish;
  if (!attempt([&] { chunk_->publish(boundary_, stage); })) storage_.count_loss(chunk_->file().abandon(boundary_));
  chunk_.reset();
  chunk_is_full_ = false;
}

// Blocks and constants are in the journal just while there is a chunk in the repository.
void Output::choose_backing() {
  const bool was_journaling = journaling_;
  journaling_ = chunk_ && !repository_.empty() && path_->starts_with(repository_ + "/");
  const bool moved = journaling_ && !(journal_ && journal_->serves(repository_));
  if (moved) {
    try {
      journal_.emplace(repository_);
    } catch (const Error& error) {
      journal_warning_("{}; until that works, a crash loses the newest events", error.what());
      journaling_ = false;
    }
  }
  const std::string directory = journaling_ ? journal_->directory() : "";
  if (moved || journaling_ != constants_.is_mirrored()) constants_.mirror_to(directory);
  if (moved || journaling_ != was_journaling) storage_.pool().use_directory(directory);
  if (journal_) journal_->advance(batch_, journaling_ ? &chunk_->file() : nullptr);
}

void Output::collect_constants(const Type* kept_pool) {
  const std::lock_guard lock(mutex_);
  if (chunk_) attempt([&] { chunk_->write_constants(clock_.now()); });
  if (journaling_) journal_->advance(batch_, &chunk_->file());

  HashSet<uint64_t> roots;
  const auto type_of = [this](uint64_t id) { return schema_.find(id); };
  const auto add_root = [&](const Type& pool, Key key) { roots.insert(constant_id(pool, key)); };
  for (const auto& [block, retirement] : storage_.pool().drainable(false)) {
    const ByteView events = block->unwritten();
    visit_event_references(events, type_of, add_root);
    if (retirement == 0) visit_uncommitted_references(events.data() + events.size(), block->end(), type_of, add_root);
  }
  constants_.collect(roots, kept_pool);
}

}  // namespace jfrnative
