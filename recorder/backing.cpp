#include "recorder/backing.h"

#include <algorithm>

#include "repository/folders.h"

namespace jfrnative {
namespace {

constexpr size_t kRoomForJournal = BlockPool::kSegmentSize;
constexpr int kMostDoublings = 6;

}  // namespace

bool Backing::is_in_repository(const ChunkFile* chunk) const {
  return chunk != nullptr && !repository_.empty() && chunk->path().starts_with(repository_ + "/");
}

void Backing::choose(uint64_t batch, const ChunkFile* chunk, bool afresh) {
  take_failures();
  const bool was_journaling = std::exchange(journaling_, is_in_repository(chunk));
  if (journaling_ && !(journal_ && journal_->serves(repository_))) {
    afresh = true;
    try {
      journal_.emplace(repository_);
    } catch (const Error& error) {
      storage_.warnings().report(error);
      journaling_ = false;
    }
  }
  if (afresh || journaling_ != was_journaling) {
    const std::string directory = journaling_ ? journal_->directory() : "";
    has_gaps_ = false;
    constants_.mirror_to(directory);
    storage_.pool().use_directory(directory);
  }
  advance(batch, chunk);
}

void Backing::advance(uint64_t batch, const ChunkFile* chunk) {
  if (journal_) journal_->advance(batch, journaling_ ? chunk : nullptr);
}

void Backing::take_failures() {
  for (const std::optional<Error>& failure : {constants_.take_failure(), storage_.pool().take_failure()}) {
    if (!failure) continue;
    storage_.warnings().report(*failure);
    has_gaps_ = true;
  }
}

void Backing::repair(uint64_t batch, const ChunkFile* chunk) {
  take_failures();
  if (!is_in_repository(chunk) || (journaling_ && !has_gaps_ && journal_ && journal_->serves(repository_))) {
    failed_repairs_ = seconds_to_repair_ = 0;
    return;
  }
  if (--seconds_to_repair_ > 0 || !has_room(repository_, kRoomForJournal)) return;
  // A repair copies all constants, and they may be what does not fit.
  seconds_to_repair_ = 1 << std::min(failed_repairs_++, kMostDoublings);
  choose(batch, chunk, true);
}

void Backing::remove_journal() {
  repository_.clear();
  choose(0, nullptr);
  journal_.reset();
}

}  // namespace jfrnative
