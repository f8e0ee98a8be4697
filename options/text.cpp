#include "options/text.h"

#include <algorithm>
#include <numeric>

#include "support/error.h"

namespace jfrnative::options {
namespace {

char lower_case(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_case);
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  size_t start = 0;
  bool quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') quoted = !quoted;
    if (text[at] != separator || quoted) continue;
    pieces.push_back(text.substr(start, at - start));
    start = at + 1;
  }
  pieces.push_back(text.substr(start));
  return pieces;
}

std::string join(std::span<const std::string_view> pieces, char separator) {
  std::string text;
  for (const std::string_view piece : pieces) text.append(piece) += separator;
  if (!text.empty()) text.pop_back();
  return text;
}

size_t spelling_distance(std::string_view first, std::string_view second) {
  std::vector<size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : first) {
    size_t diagonal = row[0]++;
    for (size_t at = 1; at < row.size(); ++at) {
      const size_t changed = diagonal + (lower_case(c) == lower_case(second[at - 1]) ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({changed, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

std::string_view nearest_name(std::string_view text, std::span<const std::string_view> names) {
  return *std::ranges::min_element(names, {}, [&](std::string_view name) { return spelling_distance(text, name); });
}

size_t find_name(std::string_view text, std::span<const std::string_view> names, std::string_view what) {
  const auto found = std::ranges::find(names, to_lower(trim(text)));
  if (found == names.end()) throw Error("Unknown {} '{}'. Did you mean '{}'?", what, text, nearest_name(text, names));
  return found - names.begin();
}

}  // namespace jfrnative::options
