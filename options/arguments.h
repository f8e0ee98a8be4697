#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The arguments of diagnostic commands and of -XX:FlightRecorderOptions. What is malformed throws an Error that starts
// with HotSpot's phrase for it, since scripts and the JDK's tests look for those.
namespace jfrnative::options {

struct Argument {
  std::string key;
  std::optional<std::string> value;  // none without an '='

  const std::string& as_text() const;
  // A key alone means true.
  bool as_boolean() const;
  int64_t as_integer() const;
  // Bytes, from a number with an optional k, m or g.
  int64_t as_memory_size() const;
  // From 0, or a number with ns, us, ms, s, m, h or d.
  std::chrono::nanoseconds as_time_span() const;
};

// Reads key=value pairs between delimiters. Single or double quotes around a key or a value protect what is in it.
std::vector<Argument> parse_arguments(std::string_view text, char delimiter);

}  // namespace jfrnative::options
