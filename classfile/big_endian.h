#pragma once

#include <cstdint>
#include <string_view>

#include "support/bytes.h"
#include "support/error.h"

namespace jfrnative::classfile {

// Reads the items of a class file, and throws rather than pass the end.
class Reader {
 public:
  explicit Reader(ByteView bytes) : rest_(bytes) {}

  ByteView take(size_t size) {
    if (size > rest_.size()) throw Error("the class file is cut short");
    const ByteView taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }
  uint8_t u1() { return take(1)[0]; }
  uint16_t u2() {
    const ByteView bytes = take(2);
    return static_cast<uint16_t>(bytes[0] << 8 | bytes[1]);
  }
  uint32_t u4() {
    const uint32_t high = u2();
    return high << 16 | u2();
  }

  ByteView rest() const { return rest_; }
  void expect_end() const {
    if (!rest_.empty()) throw Error("the class file has {} bytes that belong to nothing", rest_.size());
  }

 private:
  ByteView rest_;
};

// `what` is a plural, as in "methods".
inline uint16_t checked_u2(size_t number, std::string_view what) {
  if (number > UINT16_MAX) throw Error("{} {} are more than a class file can hold", number, what);
  return static_cast<uint16_t>(number);
}

class Writer {
 public:
  Writer& u1(uint8_t number) {
    bytes_.push_back(number);
    return *this;
  }
  Writer& u2(uint16_t number) { return u1(static_cast<uint8_t>(number >> 8)).u1(static_cast<uint8_t>(number)); }
  Writer& u4(uint32_t number) { return u2(static_cast<uint16_t>(number >> 16)).u2(static_cast<uint16_t>(number)); }
  Writer& append(ByteView bytes) {
    bytes_.append_range(bytes);
    return *this;
  }

  Bytes finish() { return std::move(bytes_); }

 private:
  Bytes bytes_;
};

}  // namespace jfrnative::classfile
