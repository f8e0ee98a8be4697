#include "repository/journal_reader.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <filesystem>

#include "repository/block.h"
#include "support/error.h"
#include "support/mapping.h"

namespace jfrnative {
namespace {

std::string state_path(const std::string& repository) {
  return fmt::format("{}/{}/{}", repository, journal::kDirectoryName, journal::kStateName);
}

// 0, or why not. An empty file is left alone, since its owner may be about to lock it.
int try_lock(const std::string& repository) {
  const File state(open(state_path(repository).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), state_path(repository));
  if (!state || state.size() == 0) return ENOENT;
  return flock(state.descriptor(), LOCK_SH | LOCK_NB) == 0 ? 0 : errno;
}

Mapping map_whole(const std::string& path) {
  const File file(path, O_RDONLY | O_NONBLOCK);
  return Mapping::read_only(file, 0, file.size());
}

}  // namespace

bool JournalReader::exists(const std::string& repository) {
  return access(state_path(repository).c_str(), F_OK) == 0;
}

bool JournalReader::is_in_use(const std::string& repository) {
  return try_lock(repository) == EWOULDBLOCK;
}

bool JournalReader::is_abandoned(const std::string& repository) {
  return try_lock(repository) == 0;
}

JournalReader::JournalReader(const std::string& repository, Complain complain)
    : directory_(repository + "/" + journal::kDirectoryName), complain_(std::move(complain)) {
  const Mapping bytes = map_whole(state_path(repository));
  const auto* state = reinterpret_cast<const journal::State*>(bytes.data());
  if (bytes.size() < sizeof *state || state->magic != journal::kMagic) {
    throw Error("{} is damaged", state_path(repository));
  }
  if (state->version != journal::kVersion) {
    throw Error("{} has version {}, and this jfrnative reads version {}", directory_, state->version,
                journal::kVersion);
  }
  position_ = state->positions[state->current % state->positions.size()];
  if (chunk_name().contains('/')) throw Error("{} is damaged", state_path(repository));
}

std::string JournalReader::chunk_name() const {
  return {position_.chunk_name.data(), strnlen(position_.chunk_name.data(), position_.chunk_name.size())};
}

void JournalReader::read_log(const std::function<void(uint32_t, uint64_t, ByteView)>& visit) const {
  const std::string path = directory_ + "/" + journal::kLogName;
  const Mapping log = map_whole(path);
  for (size_t offset = 0; offset + sizeof(journal::RecordHeader) <= log.size();) {
    const auto& header = *reinterpret_cast<const journal::RecordHeader*>(log.data() + offset);
    const size_t size = header.size;
    if (size == 0) return;
    if (size < sizeof header || size > log.size() - offset) {
      return complain_(
          fmt::format("{} is damaged from byte {} on; some names and stacks may be missing", path, offset));
    }
    visit(header.pool, header.key, log.bytes().subspan(offset + sizeof header, size - sizeof header));
    offset += journal::RecordHeader::padded(size);
  }
}

void JournalReader::read_blocks(const std::function<void(ByteView)>& visit) const {
  std::vector<std::string> paths;
  std::error_code failure;
  for (const auto& entry : std::filesystem::directory_iterator(directory_, failure)) {
    if (entry.path().filename().string().starts_with(journal::kBufferPrefix)) paths.push_back(entry.path());
  }
  if (failure) complain_(fmt::format("cannot read {}: {}", directory_, failure.message()));
  std::ranges::sort(paths);
  for (const std::string& path : paths) read_segment(path, visit);
}

void JournalReader::read_segment(const std::string& path, const std::function<void(ByteView)>& visit) const {
  size_t block_size = 0;
  std::from_chars(path.data() + path.rfind('-') + 1, path.data() + path.size(), block_size);
  if (block_size <= BlockHeader::kSize || !std::has_single_bit(block_size)) {
    return complain_(fmt::format("{} has no block size in its name, and is passed over", path));
  }
  Mapping segment;
  try {
    segment = map_whole(path);
  } catch (const Error& error) {
    return complain_(error.what());
  }
  if (segment.size() % block_size != 0) complain_(fmt::format("{} is cut short, and its end is passed over", path));
  for (size_t offset = 0; block_size <= segment.size() - offset; offset += block_size) {
    const auto& header = *reinterpret_cast<const BlockHeader*>(segment.data() + offset);
    if (header.committed == 0) continue;  // it was never taken
    const uint64_t end = header.committed - header.origin;
    const uint64_t start = header.batch <= position_.batch ? header.written_after : header.written_before;
    if (end > block_size - BlockHeader::kSize) {
      complain_(fmt::format("the block at byte {} of {} is damaged, and is passed over", offset, path));
    } else if (start < end) {
      visit(segment.bytes().subspan(offset + BlockHeader::kSize + start, end - start));
    }
  }
}

}  // namespace jfrnative
