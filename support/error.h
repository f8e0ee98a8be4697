#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace jfrnative {

// A failure whose message names the cause in words meant for the user. Every way in catches it.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}

  // The errno behind it, or 0.
  int code() const { return code_; }
  Error with_code(int code) && {
    code_ = code;
    return std::move(*this);
  }

 private:
  int code_ = 0;
};

// Throws "<what>: <errno's text>".
template <typename... Args>
[[noreturn]] void throw_errno(fmt::format_string<Args...> format, Args&&... args) {
  const int code = errno;
  throw Error("{}: {}", fmt::format(format, std::forward<Args>(args)...), std::generic_category().message(code))
      .with_code(code);
}

}  // namespace jfrnative
