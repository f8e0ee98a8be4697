#include "options/log_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "options/log_decorators.h"
#include "support/error.h"

namespace jfrnative::options {
namespace {

namespace fs = std::filesystem;

std::string expand_log_name(std::string_view pattern) {
  std::string path(pattern);
  const auto replace = [&](std::string_view mark, const std::string& text) {
    if (const size_t at = path.find(mark); at != std::string::npos) path.replace(at, mark.size(), text);
  };
  replace("%p", std::to_string(getpid()));
  replace("%t", local_time("%Y-%m-%d_%H-%M-%S"));
  replace("%hn", host_name());
  return path;
}

bool is_open_in_this_process(const std::string& path) {
  std::error_code ignored;
  for (const fs::directory_entry& descriptor : fs::directory_iterator("/proc/self/fd", ignored)) {
    if (fs::equivalent(descriptor, path, ignored)) return true;
  }
  return false;
}

bool is_device_or_pipe(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

}  // namespace

LogFile::LogFile(std::string_view pattern, const LogOption& option)
    : path_(expand_log_name(pattern)),
      file_count_(option.file_count),
      file_size_(option.file_size),
      rotated_by_us_(!is_device_or_pipe(path_) && !is_open_in_this_process(path_)) {
  if (rotated_by_us_) {
    start_afresh();
  } else {
    reopen();
  }
}

int LogFile::descriptor() {
  if (rotated_by_us_) {
    if (file_count_ > 0 && file_size_ > 0 && file_.size() >= static_cast<uint64_t>(file_size_)) start_afresh();
  } else if (!is_device_or_pipe(path_)) {
    reopen();
  }
  return file_.descriptor();
}

void LogFile::start_afresh() {
  if (file_count_ > 0 && rename(path_.c_str(), next_archive().c_str()) != 0 && errno != ENOENT) {
    throw_errno("cannot move the old log {} aside", path_);
  }
  reopen();
  if (file_count_ == 0) file_.resize(0);
}

void LogFile::reopen() {
  file_ = File(path_, O_WRONLY | O_CREAT | O_APPEND, 0666);
}

// The first name that is free, or else the oldest.
std::string LogFile::next_archive() const {
  const size_t digits = std::to_string(file_count_ - 1).size();
  std::string oldest;
  fs::file_time_type oldest_time = fs::file_time_type::max();
  for (int64_t number = 0; number < file_count_; ++number) {
    std::string name = fmt::format("{}.{:0{}}", path_, number, digits);
    std::error_code missing;
    const fs::file_time_type time = fs::last_write_time(name, missing);
    if (missing) return name;
    if (time < oldest_time) {
      oldest_time = time;
      oldest = std::move(name);
    }
  }
  return oldest;
}

}  // namespace jfrnative::options
