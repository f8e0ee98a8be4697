#include "repository/journal_log.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "repository/journal_format.h"
#include "repository/patience.h"

namespace jfrnative {
namespace {

constexpr uint64_t kWindowStep = 256 << 10;  // a multiple of every page size

}  // namespace

JournalLog::JournalLog(std::string directory) : path_(std::move(directory) + "/" + journal::kLogName) {
  with_patience([file = file_, path = path_ + ".new"] {
    unlink(path.c_str());
    *file = File(path, O_RDWR | O_CREAT | O_EXCL);
  });
}

void JournalLog::append(uint32_t pool, uint64_t key, ByteView bytes) {
  const size_t record_size = sizeof(journal::RecordHeader) + bytes.size();
  const uint64_t end = size_ + journal::RecordHeader::padded(record_size);
  if (end > window_offset_ + window_.size()) {
    const uint64_t offset = size_ / kWindowStep * kWindowStep;
    const uint64_t length = (end * 9 / 8 / kWindowStep + 1) * kWindowStep - offset;
    with_patience([file = file_, offset, length] { file->reserve(offset, length); });
    window_ = Mapping::shared(*file_, offset, length);
    window_offset_ = offset;
  }
  uint8_t* out = window_.data() + (size_ - window_offset_);
  auto& header = *reinterpret_cast<journal::RecordHeader*>(out);
  header.pool = pool;
  header.key = key;
  std::ranges::copy(bytes, out + sizeof header);
  header.size.store(static_cast<uint32_t>(record_size), std::memory_order_release);
  size_ = end;
}

void JournalLog::install() {
  with_patience([from = file_->path(), to = path_] {
    if (std::rename(from.c_str(), to.c_str()) != 0) throw_errno("cannot replace {}", to);
  });
}

}  // namespace jfrnative
