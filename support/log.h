#pragma once

#include <fmt/core.h>

#include <atomic>
#include <exception>
#include <string_view>
#include <utility>

namespace jfrnative {

// Prints "jfrnative: MESSAGE" as one line on standard error. Control characters in it are escaped.
void print_problem(std::string_view message) noexcept;

// Does not throw, since what it reports may be that memory has run out.
template <typename... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) noexcept {
  try {
    print_problem(fmt::format(format, std::forward<Args>(args)...));
  } catch (const std::exception& failure) {
    print_problem(failure.what());
  }
}

// A warning that is given the first time only.
class WarnOnce {
 public:
  template <typename... Args>
  void operator()(fmt::format_string<Args...> format, Args&&... args) {
    if (!given_.exchange(true)) warn(format, std::forward<Args>(args)...);
  }
  // For when the cause has gone, so that its return is reported.
  void rearm() { given_ = false; }

 private:
  std::atomic<bool> given_ = false;
};

}  // namespace jfrnative
