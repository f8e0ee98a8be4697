#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jfrnative::periodic {

constexpr std::string_view kSpaces = " \t\r\n";

// Unlike tolower, it does not depend on the program's locale.
constexpr char lower_case(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string_view trim(std::string_view text);
// The pieces between any of the `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = kSpaces);
std::string join(std::span<const std::string_view> words);

// The number that `text` starts with, after any spaces.
std::optional<int64_t> leading_number(std::string_view text);
// The rest of the first line that reads "KEY value" or "KEY: value".
std::optional<std::string_view> value_of(std::string_view lines, std::string_view key);
std::optional<int64_t> number_of(std::string_view lines, std::string_view key);

}  // namespace jfrnative::periodic
