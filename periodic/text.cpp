#include "periodic/text.h"

#include <algorithm>
#include <charconv>

namespace jfrnative::periodic {

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t start = text.find_first_not_of(separators); start < text.size();) {
    const size_t end = separators.size() == 1 ? text.find(separators[0], start) : text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string join(std::span<const std::string_view> words) {
  std::string text;
  for (const std::string_view& word : words) text.append(&word == words.data() ? "" : " ").append(word);
  return text;
}

std::optional<int64_t> leading_number(std::string_view text) {
  text = trim(text);
  int64_t number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

std::optional<std::string_view> value_of(std::string_view lines, std::string_view key) {
  for (size_t at = lines.find(key); at != std::string_view::npos; at = lines.find(key, at + 1)) {
    if (at != 0 && lines[at - 1] != '\n') continue;
    std::string_view rest = lines.substr(at + key.size());
    rest = rest.substr(0, rest.find('\n'));
    if (rest.find_first_of(": \t") != 0) continue;
    rest = trim(rest);
    return rest.starts_with(':') ? trim(rest.substr(1)) : rest;
  }
  return std::nullopt;
}

std::optional<int64_t> number_of(std::string_view lines, std::string_view key) {
  return leading_number(value_of(lines, key).value_or(""));
}

}  // namespace jfrnative::periodic
