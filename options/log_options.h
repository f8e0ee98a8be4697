#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jfrnative::options {

// The numbers are those of jdk.jfr.internal.LogLevel.
enum class LogLevel { kTrace = 1, kDebug, kInfo, kWarning, kError, kOff };
std::string_view name_of(LogLevel level);

// One -Xlog word.
struct LogOption {
  struct Selection {
    std::vector<std::string> tags;  // none, with the wildcard, for `all`
    bool wildcard = false;
    LogLevel level = LogLevel::kInfo;
  };
  std::vector<Selection> selections;
  std::string output;                   // "stdout", "stderr" or "file=PATH"
  std::vector<std::string> decorators;  // by their long names, in the order in which they are printed
  int64_t file_count = 5;               // of older files to keep
  int64_t file_size = 20 << 20;
  bool folds_lines = false;
  bool disables_all = false;  // -Xlog:disable, which has nothing else
};

// Throws an Error that says what is wrong. Selections that cannot match a tag set of the recorder must be gone.
LogOption parse_log_word(std::string_view word);

// What is left of a word for each side. `all` and `disable` go to both; any word but -Xlog goes to the VM.
struct SharedWord {
  std::optional<std::string> recorder;
  std::optional<std::string> vm;
};
SharedWord share_log_word(std::string_view word);

}  // namespace jfrnative::options
