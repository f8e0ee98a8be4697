#include "support/unicode.h"

#include <utf8.h>

#include <algorithm>
#include <iterator>

namespace jfrnative {

std::string to_utf8(std::u16string_view text) {
  constexpr size_t kMostBytesForUnit = 3;
  std::string result(text.size() * kMostBytesForUnit, '\0');
  char* end = result.data();
  for (size_t i = 0; i < text.size(); i++) {
    const auto half = [&](size_t at) { return at < text.size() ? text[at] & 0xFC00 : 0; };
    if (half(i) == 0xD800 && half(i + 1) == 0xDC00) {
      end = utf8::unchecked::utf16to8(&text[i], &text[i] + 2, end);
      i++;
    } else {
      end = utf8::unchecked::append(half(i) == 0xD800 || half(i) == 0xDC00 ? u'\uFFFD' : text[i], end);
    }
  }
  result.resize(end - result.data());
  return result;
}

std::u16string to_utf16(std::string_view utf8) {
  return utf8::utf8to16(utf8::replace_invalid(utf8));
}

std::string from_modified_utf8(std::string_view text) {
  if (utf8::is_valid(text)) return std::string(text);
  std::u16string units;
  for (const auto* next = text.begin(); next != text.end();) {
    const auto length = std::max<ptrdiff_t>(utf8::internal::sequence_length(next), 1);
    if (length > text.end() - next) break;
    units.push_back(static_cast<char16_t>(utf8::unchecked::peek_next(next)));
    next += length;
  }
  return to_utf8(units);
}

std::string to_modified_utf8(std::string_view utf8) {
  std::string text;
  for (const char16_t unit : to_utf16(utf8)) {
    if (unit == 0) {
      text += "\xC0\x80";
    } else {
      utf8::unchecked::append(unit, std::back_inserter(text));
    }
  }
  return text;
}

}  // namespace jfrnative
