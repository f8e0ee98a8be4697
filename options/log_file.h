#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "options/log_options.h"
#include "support/file.h"

namespace jfrnative::options {

// A file output of -Xlog. Older logs move to PATH.0, PATH.1 and so on, at the start and whenever the file is full.
// If the VM logs to the same file, it does the moving, and we append to whichever file has the name.
class LogFile {
 public:
  // In `pattern`, %p stands for the process id, %t for the time and %hn for the host's name.
  LogFile(std::string_view pattern, const LogOption& option);

  int descriptor();

 private:
  void start_afresh();
  void reopen();
  std::string next_archive() const;

  std::string path_;
  int64_t file_count_;
  int64_t file_size_;
  bool rotated_by_us_;
  File file_;
};

}  // namespace jfrnative::options
