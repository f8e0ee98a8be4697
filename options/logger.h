#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "options/log_options.h"

namespace jfrnative::options {

// Writes what -Xlog:jfr... asks for, in HotSpot's layout. Tags are given as in "jfr+system+setting". Thread-safe.
// By default, warnings and errors go to standard output, and so does jfr+startup at the level info.
class Logger {
 public:
  Logger();
  ~Logger();

  // Applies one more option over the earlier ones. Throws an Error if its file cannot be opened.
  void configure(const LogOption& option);
  // The lowest level that some output takes.
  LogLevel level(std::string_view tags) const;
  // Each line of `message` is decorated. Never throws.
  void log(std::string_view tags, LogLevel level, std::string_view message) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace jfrnative::options
