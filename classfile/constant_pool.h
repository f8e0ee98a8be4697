#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "classfile/big_endian.h"
#include "support/bytes.h"

namespace jfrnative::classfile {

// Refers to the bytes that it was read from. Constants are only appended, so indices in code stay valid.
class ConstantPool {
 public:
  explicit ConstantPool(Reader& in);
  ConstantPool(ConstantPool&&) = default;
  ConstantPool& operator=(ConstantPool&&) = default;

  void write(Writer& out) const;

  // Each throws if there is no such constant at `index`.
  std::string_view utf8(uint16_t index) const;
  std::string_view class_name(uint16_t index) const;
  int32_t integer(uint16_t index) const;

  // Each returns the index of an equal constant if there is one, and throws if the pool is full.
  uint16_t add_utf8(std::string_view text);
  uint16_t add_string(std::string_view text);
  uint16_t add_class(std::string_view name);
  uint16_t add_method(std::string_view owner, std::string_view name, std::string_view descriptor);
  uint16_t add_field(std::string_view owner, std::string_view name, std::string_view descriptor);

  std::vector<std::string_view> class_names() const;
  // Makes uses of a method or a field go to another of the same descriptor. Does nothing if there are none.
  void move_member(std::string_view owner, std::string_view name, std::string_view descriptor,
                   std::string_view new_owner, std::string_view new_name);

 private:
  uint16_t add_member(uint8_t tag, std::string_view owner, std::string_view name, std::string_view descriptor);
  Reader contents(uint16_t index, uint8_t tag) const;
  uint16_t add(Bytes constant);

  std::vector<ByteView> constants_;  // each starts with its tag; empty at 0 and after a long or a double
  std::vector<Bytes> added_;
};

}  // namespace jfrnative::classfile
