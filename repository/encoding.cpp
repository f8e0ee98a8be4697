#include "repository/encoding.h"

#include <algorithm>
#include <array>

#include "support/unicode.h"

namespace jfrnative {

void append_varint(Bytes& out, uint64_t value) {
  std::array<uint8_t, kMaxVarintSize> bytes{};
  const uint8_t* end = put_varint(bytes.data(), value);
  for (const uint8_t* next = bytes.data(); next != end; next++) out.push_back(*next);
}

void append_bytes(Bytes& out, ByteView bytes) {
  out.append_range(bytes);
}

void append_string(Bytes& out, std::u16string_view text) {
  if (text.empty()) return out.push_back(static_cast<uint8_t>(StringEncoding::kEmpty));
  const bool ascii = std::ranges::all_of(text, [](char16_t unit) { return unit < 0x80; });
  out.push_back(static_cast<uint8_t>(ascii ? StringEncoding::kUtf8 : StringEncoding::kChars));
  append_varint(out, text.size());
  if (ascii) {
    out.append_range(text);
  } else {
    for (const char16_t unit : text) append_varint(out, unit);
  }
}

Bytes record_size_prefix(size_t body_size) {
  Bytes prefix;
  for (size_t length = 0; prefix.empty() || prefix.size() != length;) {
    prefix.clear();
    append_varint(prefix, body_size + ++length);
  }
  return prefix;
}

uint64_t Reader::big_endian(size_t size) {
  uint64_t value = 0;
  for (const uint8_t part : take(size)) value = value << 8 | part;
  return value;
}

std::string Reader::string() {
  const auto encoding = static_cast<StringEncoding>(byte());
  if (encoding == StringEncoding::kNull || encoding == StringEncoding::kEmpty) return {};
  const uint64_t length = varint();
  if (encoding == StringEncoding::kUtf8) return std::string(text_of(take(length)));
  if (length > remaining() || (encoding != StringEncoding::kChars && encoding != StringEncoding::kLatin1)) {
    fail();
    return {};
  }
  std::u16string units(length, u'\0');
  for (char16_t& unit : units) unit = static_cast<char16_t>(encoding == StringEncoding::kChars ? varint() : byte());
  return to_utf8(units);
}

}  // namespace jfrnative
