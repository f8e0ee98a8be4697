#include "tooling/perf_file.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <charconv>
#include <csignal>
#include <filesystem>

#include "support/error.h"
#include "tooling/perf_format.h"

namespace jfrnative::tooling {
namespace {

constexpr std::string_view kFolderPrefix = "hsperfdata_";

// Containers often run under an id that has no name. The tools search every user's folder, so the number serves.
std::string user_name() {
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> strings{};
  getpwuid_r(geteuid(), &entry, strings.data(), strings.size(), &found);
  return found != nullptr ? found->pw_name : std::to_string(geteuid());
}

struct stat status_of(const File& file) {
  struct stat status{};
  if (fstat(file.descriptor(), &status) != 0) throw_errno("cannot read {}", file.path());
  return status;
}

bool others_may_write(const struct stat& status) {
  return (status.st_mode & (S_IWGRP | S_IWOTH)) != 0;
}

// Follows no link and waits for no pipe. The result is closed on failure, with errno set.
File open_in(const File& directory, const std::string& name, int flags) {
  std::string path = directory.path() + "/" + name;
  return {openat(directory.descriptor(), name.c_str(), flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600),
          std::move(path)};
}

// A VM holds a lock on its file, which shows that it lives even to those in another pid name space.
void remove_unless_locked(const File& directory, const std::string& name) {
  const File file = open_in(directory, name, O_RDONLY);
  if (!file || flock(file.descriptor(), LOCK_EX | LOCK_NB) == 0) unlinkat(directory.descriptor(), name.c_str(), 0);
}

// The process's id in its own name space, if that is not ours.
std::string pid_in_container(pid_t pid) {
  const std::string path = fmt::format("/proc/{}/status", pid);
  if (access(path.c_str(), R_OK) != 0) return "";
  const std::string status = read_file(path);
  const size_t line = status.find("\nNSpid:\t");
  if (line == std::string::npos) return "";
  const size_t end = status.find('\n', line + 1);
  const size_t last = status.rfind('\t', end);
  return last == status.find('\t', line) ? "" : status.substr(last + 1, end - last - 1);
}

// Several users may have a file of this name, of which all but the newest are stale.
File newest_perf_file(const std::string& tmp, const std::string& name) {
  File newest;
  std::error_code unreadable;
  for (const auto& folder : std::filesystem::directory_iterator(tmp, unreadable)) {
    if (!folder.path().filename().native().starts_with(kFolderPrefix)) continue;
    const File directory(open(folder.path().c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC), folder.path());
    if (!directory || others_may_write(status_of(directory))) continue;
    File file = open_in(directory, name, O_RDONLY);
    if (file && (!newest || status_of(file).st_ctime > status_of(newest).st_ctime)) newest = std::move(file);
  }
  return newest;
}

}  // namespace

PerfFile::PerfFile(const std::string& tmp, size_t size) : name_(std::to_string(getpid())) {
  const std::string folder = fmt::format("{}/{}{}", tmp, kFolderPrefix, user_name());
  if (mkdir(folder.c_str(), 0755) != 0 && errno != EEXIST) throw_errno("cannot create {}", folder);
  directory_ = File(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
  if (const struct stat status = status_of(directory_); status.st_uid != geteuid() || others_may_write(status)) {
    throw Error("{} belongs to another user, or others may write to it", folder);
  }

  remove_unless_locked(directory_, name_);
  file_ = open_in(directory_, name_, O_RDWR | O_CREAT | O_EXCL);
  if (!file_) throw_errno("cannot create {}", file_.path());
  flock(file_.descriptor(), LOCK_EX | LOCK_NB);
  try {
    file_.reserve(0, size);
  } catch (const Error&) {
    unlinkat(directory_.descriptor(), name_.c_str(), 0);
    throw;
  }
}

PerfFile::~PerfFile() {
  unlinkat(directory_.descriptor(), name_.c_str(), 0);
}

void PerfFile::remove_stale_files() const {
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(directory_.path(), unreadable)) {
    const std::string name = entry.path().filename();
    pid_t pid = 0;
    const bool is_pid = std::from_chars(name.data(), name.data() + name.size(), pid).ptr == name.data() + name.size();
    if (is_pid && pid > 0 && kill(pid, 0) != 0 && errno == ESRCH) remove_unless_locked(directory_, name);
  }
}

Mapping map_perf_file(const std::string& tmp, pid_t pid) {
  const std::string inner_pid = pid_in_container(pid);
  const File file = inner_pid.empty() ? newest_perf_file(tmp, std::to_string(pid))
                                      : newest_perf_file(fmt::format("/proc/{}/root{}", pid, tmp), inner_pid);
  if (!file) throw std::invalid_argument("Process not found");

  const struct stat status = status_of(file);
  PerfPrologue prologue{};
  if (!S_ISREG(status.st_mode) || status.st_size > INT32_MAX ||
      file.read_at(0, {reinterpret_cast<uint8_t*>(&prologue), sizeof prologue}) < sizeof prologue ||
      prologue.magic != kPerfMagic) {
    throw Error("{} is not an hsperfdata file", file.path());
  }
  if (status.st_size % sysconf(_SC_PAGESIZE) != 0 || prologue.used > status.st_size) {
    throw Error("{} is truncated", file.path());
  }
  return Mapping::read_only(file, 0, status.st_size);
}

}  // namespace jfrnative::tooling
