#include "recorder/salvage.h"

#include <fcntl.h>

#include <algorithm>

#include "recorder/chunk_structure.h"
#include "repository/chunk_file.h"
#include "repository/encoding.h"
#include "support/error.h"

namespace jfrnative {
namespace {

constexpr size_t kWindowSize = 1 << 20;
constexpr size_t kLargestMetadata = 256 << 20;

// Reads a file of any size through a buffer. What cannot be read is like the end of the file.
class Window {
 public:
  explicit Window(const std::string& path) : file_(path, O_RDONLY | O_NONBLOCK), size_(file_.size()) {}

  uint64_t size() const { return size_; }

  // Valid until the next call.
  ByteView at(uint64_t offset, size_t length) {
    length = std::min<uint64_t>(length, size_ - std::min(offset, size_));
    if (length == 0) return {};
    if (offset < offset_ || offset + length > offset_ + bytes_.size()) fill(offset, length);
    return ByteView(bytes_).subspan(offset - offset_, std::min(length, bytes_.size() - (offset - offset_)));
  }

 private:
  void fill(uint64_t offset, size_t length) {
    offset_ = offset;
    bytes_.resize(std::min<uint64_t>(std::max(length, kWindowSize), size_ - offset));
    try {
      bytes_.resize(file_.read_at(offset, bytes_));
    } catch (const Error&) {
      bytes_.clear();
    }
  }

  File file_;
  uint64_t size_;
  uint64_t offset_ = 0;
  Bytes bytes_;
};

class Salvage {
 public:
  Salvage(const File& out, RecoveryReport& report, const Progress& progress, uint64_t total)
      : out_(out), report_(report), progress_(progress), total_(total) {}

  void add(Window& file, const std::string& path) {
    uint64_t kept_until = 0;
    const auto leave_out = [&](uint64_t end) {
      // A chunk that has only its header had no events.
      if (end > kept_until && (end - kept_until != ChunkHeader::kSize || !header_at(file, kept_until))) {
        report_.problems.push_back(
            fmt::format("bytes {} to {} of {} are unfinished or damaged, and are left out", kept_until, end, path));
      }
    };
    for (uint64_t offset = 0; (offset = find_header(file, offset)) < file.size();) {
      if (const std::optional<Part> part = sound_part(file, offset); part && copy(file, offset, *part)) {
        leave_out(offset);
        kept_until = offset += part->header.size;
      } else {
        offset++;
      }
    }
    leave_out(file.size());
  }

 private:
  struct Part {
    ChunkHeader header;
    uint64_t events;
  };

  static std::optional<ChunkHeader> header_at(Window& file, uint64_t offset) {
    return ChunkHeader::decode(file.at(offset, ChunkHeader::kSize));
  }

  static uint64_t find_header(Window& file, uint64_t offset) {
    while (offset < file.size() && !header_at(file, offset)) {
      const ByteView rest = file.at(offset + 1, 4096);
      if (rest.empty()) return file.size();
      offset += 1 + (std::ranges::find(rest, 'F') - rest.begin());
    }
    return offset;
  }

  // Each flush ends with a copy of the header as it then was, so a chunk can be cut at any flush before the damage.
  std::optional<Part> sound_part(Window& file, uint64_t start) {
    const ChunkHeader header = header_at(file, start).value_or(ChunkHeader());
    const uint64_t end = std::min(header.size, file.size() - start);
    std::optional<Part> sound;
    uint64_t position = ChunkHeader::kSize;
    uint64_t events = 0;
    uint64_t metadata = 0;
    uint64_t checkpoint = 0;
    const auto consider = [&](const ChunkHeader& candidate) {
      if (candidate.size == position && candidate.metadata == metadata && metadata != 0 &&
          candidate.last_checkpoint == checkpoint && checkpoint != 0 && candidate.ticks_per_second > 0) {
        sound = {candidate, events};
      }
    };
    while (position < end) {
      const ByteView head = file.at(start + position, 5 * kMaxVarintSize);
      Reader in(head);
      const uint64_t size = in.varint();
      const uint64_t type = in.varint();
      if (in.failed() || size < 2 || size > end - position) break;
      if (type == kMetadataTypeId) {
        if (size > kLargestMetadata || !metadata_check_.is_sound(file.at(start + position, size))) break;
        metadata = position;
      } else if (type == kCheckpointTypeId) {
        if (!is_linked_checkpoint(head.first(std::min<uint64_t>(size, head.size())), position, checkpoint)) break;
        checkpoint = position;
      } else {
        events++;
      }
      position += size;
      if (type == kCheckpointTypeId && size > ChunkHeader::kSize) {
        if (const auto copy = header_at(file, start + position - ChunkHeader::kSize)) consider(*copy);
      }
    }
    consider(header);
    return sound;
  }

  bool copy(Window& file, uint64_t start, Part part) {
    part.header.generation = ChunkHeader::kFinished;
    out_.write_at(report_.bytes, part.header.encode());
    for (uint64_t done = ChunkHeader::kSize; done < part.header.size;) {
      const ByteView piece = file.at(start + done, std::min<uint64_t>(kWindowSize, part.header.size - done));
      if (piece.empty()) return false;
      out_.write_at(report_.bytes + done, piece);
      done += piece.size();
      progress_(report_.bytes + done, total_);
    }
    report_.bytes += part.header.size;
    report_.events += part.events;
    report_.chunks++;
    return true;
  }

  const File& out_;
  RecoveryReport& report_;
  const Progress& progress_;
  uint64_t total_;
  MetadataCheck metadata_check_;
};

}  // namespace

void salvage_chunks(std::vector<std::string> paths, const File& out, RecoveryReport& report, const Progress& progress) {
  std::vector<std::pair<int64_t, std::string>> by_start;
  uint64_t total = report.bytes;
  for (std::string& path : paths) {
    try {
      const File file(path, O_RDONLY | O_NONBLOCK);
      std::array<uint8_t, ChunkHeader::kSize> header{};
      file.read_at(0, header);
      total += file.size();
      by_start.emplace_back(ChunkHeader::decode(header).value_or(ChunkHeader()).start.epoch_nanos, std::move(path));
    } catch (const Error& error) {
      report.problems.emplace_back(error.what());
    }
  }
  std::ranges::sort(by_start);

  Salvage salvage(out, report, progress, total);
  for (const auto& [start, path] : by_start) {
    std::optional<Window> file;
    try {
      file.emplace(path);
    } catch (const Error& error) {
      report.problems.emplace_back(error.what());
    }
    if (file) salvage.add(*file, path);
  }
  out.resize(report.bytes);
}

}  // namespace jfrnative
