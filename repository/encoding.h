#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "support/bytes.h"

// The encodings of a recording. Integers take seven bits a byte, low bits first; a ninth byte holds eight.
namespace jfrnative {

inline constexpr size_t kMaxVarintSize = 9;
inline constexpr size_t kMaxEventSize = (1 << 28) - 1;  // what a size padded to four bytes can hold

enum class StringEncoding : uint8_t { kNull, kEmpty, kPooled, kUtf8, kChars, kLatin1 };

inline uint8_t* put_varint(uint8_t* out, uint64_t value) {
#pragma GCC unroll 8
  for (size_t i = 1; value >= 0x80 && i < kMaxVarintSize; i++, value >>= 7) *out++ = static_cast<uint8_t>(value | 0x80);
  *out++ = static_cast<uint8_t>(value);
  return out;
}

inline uint8_t* put_padded_size(uint8_t* out, size_t size) {
  for (int i = 0; i < 3; i++, size >>= 7) *out++ = static_cast<uint8_t>(size | 0x80);
  *out++ = static_cast<uint8_t>(size);
  return out;
}

template <typename Integer>
uint8_t* put_big_endian(uint8_t* out, Integer value) {
#pragma GCC unroll 8  // which lets the compiler make one store of it
  for (int shift = sizeof value * 8 - 8; shift >= 0; shift -= 8) *out++ = static_cast<uint8_t>(value >> shift);
  return out;
}

inline uint8_t* put_utf8(uint8_t* out, std::string_view text) {
  *out++ = static_cast<uint8_t>(StringEncoding::kUtf8);
  out = put_varint(out, text.size());
  if (!text.empty()) std::memcpy(out, text.data(), text.size());
  return out + text.size();
}

void append_varint(Bytes& out, uint64_t value);
void append_bytes(Bytes& out, ByteView bytes);
// Keeps every UTF-16 unit, half a surrogate pair too.
void append_string(Bytes& out, std::u16string_view text);
// The size that starts a record whose other parts take `body_size` bytes. It counts itself.
Bytes record_size_prefix(size_t body_size);

// Never reads out of bounds: past the end it gives zeros and turns failed().
class Reader {
 public:
  explicit Reader(ByteView bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  bool failed() const { return failed_; }
  size_t remaining() const { return end_ - next_; }
  const uint8_t* position() const { return next_; }
  void fail() {
    failed_ = true;
    next_ = end_;
  }

  uint8_t byte() {
    if (next_ != end_) return *next_++;
    fail();
    return 0;
  }

  uint64_t varint() {
    uint64_t value = 0;
    for (int shift = 0; shift < 56; shift += 7) {
      const uint64_t part = byte();
      value |= (part & 0x7F) << shift;
      if (part < 0x80) return value;
    }
    return value | uint64_t{byte()} << 56;
  }

  // Takes eight bytes at a time, always from the start of a varint.
  [[gnu::always_inline]] void skip_varints(uint64_t count) {
    constexpr uint64_t kEachByte = 0x0101010101010101;
    while (count > 0 && std::endian::native == std::endian::little && remaining() >= kMaxVarintSize) {
      uint64_t word = 0;
      std::memcpy(&word, next_, sizeof word);
      const uint64_t last_bytes = ~word >> 7 & kEachByte;
      const uint64_t ended_so_far = last_bytes * kEachByte;  // a count in each byte
      const uint64_t ended = ended_so_far >> 56;
      if (ended >= count) {
        next_ += std::countr_zero((ended_so_far + (0x80 - count) * kEachByte) & kEachByte << 7) / 8 + 1;
        return;
      }
      next_ += ended == 0 ? kMaxVarintSize : sizeof word - std::countl_zero(last_bytes) / 8;
      count -= ended == 0 ? 1 : ended;
    }
    for (; count > 0 && !failed_; count--) varint();
  }

  ByteView take(uint64_t size) {
    if (size > remaining()) {
      fail();
      return {};
    }
    next_ += size;
    return {next_ - size, size};
  }

  uint64_t big_endian(size_t size);
  // As UTF-8. Null reads as empty, and a pooled string fails.
  std::string string();

 private:
  const uint8_t* next_;
  const uint8_t* end_;
  bool failed_ = false;
};

}  // namespace jfrnative
