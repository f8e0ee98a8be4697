#include "repository/journal.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "repository/folders.h"
#include "support/error.h"

namespace jfrnative {
namespace {

std::string journal_directory(const std::string& repository) {
  return repository + "/" + journal::kDirectoryName;
}

}  // namespace

Journal::Journal(const std::string& repository) : directory_(journal_directory(repository)) {
  if (mkdir(directory_.c_str(), 0700) != 0 && errno != EEXIST) throw_errno("cannot create {}", directory_);
  make_private(directory_);
  state_file_ = File(directory_ + "/" + journal::kStateName, O_RDWR | O_CREAT | O_NOFOLLOW);
  // Before the file has a size, which is how others tell a journal that is being made from one that was left.
  flock(state_file_.descriptor(), LOCK_EX | LOCK_NB);
  state_file_.reserve(0, sizeof(journal::State));
  state_ = Mapping::shared(state_file_, 0, sizeof(journal::State));
  new (state_.data()) journal::State{journal::kMagic, journal::kVersion, 0, static_cast<uint64_t>(getpid())};
}

Journal::~Journal() {
  std::error_code ignored;
  std::filesystem::remove_all(directory_, ignored);
}

bool Journal::serves(const std::string& repository) const {
  return directory_ == journal_directory(repository) && !state_file_.is_deleted();
}

void Journal::advance(uint64_t batch, const ChunkFile* chunk) {
  auto& state = *reinterpret_cast<journal::State*>(state_.data());
  const uint32_t next = 1 - state.current.load(std::memory_order_relaxed);
  journal::Position& position = state.positions[next] = {.batch = batch};
  if (chunk != nullptr) {
    position.chunk_size = chunk->header().size;
    position.last_checkpoint = chunk->header().last_checkpoint;
    position.chunk_start = chunk->header().start;
    chunk->path().copy(position.chunk_name.data(), position.chunk_name.size() - 1, chunk->path().rfind('/') + 1);
  }
  state.current.store(next, std::memory_order_release);
}

}  // namespace jfrnative
