#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/bytes.h"

namespace jfrnative {

// The value of a field. It does not own its text. A reference takes a Key.
struct Value {
  enum class Kind : uint8_t { kMissing, kInteger, kReal, kText, kEncoded };

  // Implicit, so that values can be listed as they are.
  Value() = default;
  template <std::integral Integer>
  Value(Integer value) : kind(Kind::kInteger), integer(static_cast<int64_t>(value)) {}
  Value(double value) : kind(Kind::kReal), real(value) {}
  Value(std::string_view utf8) : kind(Kind::kText), size(utf8.size()), data(utf8.data()) {}
  Value(const std::string& utf8) : Value(std::string_view(utf8)) {}
  Value(const char* utf8) : Value(utf8 == nullptr ? Value() : Value(std::string_view(utf8))) {}
  template <typename T>
  Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}

  // Bytes that are written as they are, such as an array.
  static Value encoded(ByteView bytes) {
    Value value(text_of(bytes));
    value.kind = Kind::kEncoded;
    return value;
  }

  std::string_view text() const { return {data, size}; }

  Kind kind = Kind::kMissing;
  size_t size = 0;  // 0 unless it is text or encoded
  union {
    int64_t integer = 0;
    double real;
    const char* data;
  };
};

struct Field {
  std::string_view name;
  Value value;
};

}  // namespace jfrnative
