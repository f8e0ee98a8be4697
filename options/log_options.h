#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jfrnative::options {

// The numbers are those of jdk.jfr.internal.LogLevel.
enum class LogLevel { kTrace = 1, kDebug, kInfo, kWarning, kError, kOff };

// One -Xlog word.
struct LogOption {
  struct Selection {
    std::vector<std::string> tags;
    bool wildcard = false;
    LogLevel level = LogLevel::kInfo;
  };
  std::vector<Selection> selections;
  std::string output;  // "stdout", "stderr" or "file=PATH"
  std::vector<std::string> decorators;
};

}  // namespace jfrnative::options
