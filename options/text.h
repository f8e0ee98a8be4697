#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// ASCII only, whatever locale the host has set.
namespace jfrnative::options {

inline bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
inline bool is_quote(char c) {
  return c == '"' || c == '\'';
}

std::string_view trim(std::string_view text);
std::string to_lower(std::string_view text);
// Separators between double quotes do not count. There is always at least one piece.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string_view> pieces, char separator);

// How many characters must be added, removed or changed to turn one into the other. Letter case is free.
size_t spelling_distance(std::string_view first, std::string_view second);
// `names` is not empty.
std::string_view nearest_name(std::string_view text, std::span<const std::string_view> names);

// The position of `text` in `names`, in any letter case. Otherwise throws an Error that offers the nearest name.
size_t find_name(std::string_view text, std::span<const std::string_view> names, std::string_view what);

}  // namespace jfrnative::options
