#include "support/file.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>

#include "support/error.h"

namespace jfrnative {
namespace {

template <typename Call>
auto unless_interrupted(Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  return result;
}

// The kernel answers a write past the limit with SIGXFSZ, which ends a process that does not handle it.
void check_size_limit(const std::string& path, uint64_t end) {
  if (const uint64_t limit = file_size_limit(); end > limit) {
    throw Error("cannot write {}: it would pass the file size limit of {} bytes", path, limit).with_code(EFBIG);
  }
}

}  // namespace

uint64_t file_size_limit() {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

File::File(std::string path, int flags, mode_t mode) : path_(std::move(path)) {
  descriptor_ = unless_interrupted([&] { return open(path_.c_str(), flags | O_CLOEXEC, mode); });
  if (descriptor_ < 0) throw_errno("cannot open {}", path_);
}

File& File::operator=(File other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(path_, other.path_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

File File::duplicate() const {
  const int copy = fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
  if (copy < 0) throw_errno("cannot open {}", path_);
  return {copy, path_};
}

bool File::is_deleted() const {
  struct stat status{};
  // Some file systems count no links at all.
  return fstat(descriptor_, &status) == 0 && status.st_nlink == 0 && access(path_.c_str(), F_OK) != 0;
}

uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) throw_errno("cannot read {}", path_);
  return status.st_size;
}

void File::resize(uint64_t size) const {
  check_size_limit(path_, size);
  if (unless_interrupted([&] { return ftruncate(descriptor_, static_cast<off_t>(size)); }) != 0) {
    throw_errno("cannot resize {}", path_);
  }
}

void File::reserve(uint64_t offset, uint64_t size) const {
  check_size_limit(path_, offset + size);
  do {
    errno = posix_fallocate(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(size));
  } while (errno == EINTR);
  if (errno != 0) throw_errno("cannot reserve space for {}", path_);
}

void File::write(ByteView bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = unless_interrupted([&] { return ::write(descriptor_, bytes.data(), bytes.size()); });
    if (written < 0) throw_errno("cannot write {}", path_);
    bytes = bytes.subspan(written);
  }
}

void File::write_at(uint64_t offset, ByteView bytes) const {
  write_at(offset, std::span(&bytes, 1));
}

void File::write_at(uint64_t offset, std::span<const ByteView> pieces) const {
  size_t done = 0;  // of the first piece
  while (!pieces.empty()) {
    std::array<iovec, 64> vectors{};
    const size_t count = std::min(pieces.size(), vectors.size());
    uint64_t end = offset;
    for (size_t i = 0; i < count; i++) {
      const ByteView piece = pieces[i].subspan(i == 0 ? done : 0);
      vectors[i] = {const_cast<uint8_t*>(piece.data()), piece.size()};
      end += piece.size();
    }
    check_size_limit(path_, end);
    const ssize_t written = unless_interrupted(
        [&] { return pwritev(descriptor_, vectors.data(), static_cast<int>(count), static_cast<off_t>(offset)); });
    if (written < 0) throw_errno("cannot write {}", path_);
    offset += written;
    for (done += written; !pieces.empty() && done >= pieces.front().size(); pieces = pieces.subspan(1)) {
      done -= pieces.front().size();
    }
  }
}

size_t File::read_at(uint64_t offset, std::span<uint8_t> bytes) const {
  size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = unless_interrupted([&] {
      return pread(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    });
    if (count < 0) throw_errno("cannot read {}", path_);
    if (count == 0) break;
    done += count;
  }
  return done;
}

std::string read_file(const std::string& path) {
  const File file(path, O_RDONLY);
  std::string text;
  std::array<char, 4096> piece{};
  while (const ssize_t count =
             unless_interrupted([&] { return read(file.descriptor(), piece.data(), piece.size()); })) {
    if (count < 0) throw_errno("cannot read {}", path);
    text.append(piece.data(), count);
  }
  return text;
}

}  // namespace jfrnative
