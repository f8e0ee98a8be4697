#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "options/log_options.h"

// What -Xlog puts in brackets before each line.
namespace jfrnative::options {

// From a list with long or short names, "none", or nothing for the default. Throws an Error for an unknown name.
std::vector<std::string> parse_decorators(std::string_view text);

struct LogContext {
  std::string_view tags;  // as in "jfr+system"
  LogLevel level = LogLevel::kInfo;
  std::chrono::nanoseconds uptime;
};
std::string decoration(std::string_view decorator, const LogContext& context);

// The current local time in a format of strftime(3).
std::string local_time(const char* format);
std::string host_name();

}  // namespace jfrnative::options
