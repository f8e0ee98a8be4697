#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "classfile/big_endian.h"
#include "classfile/constant_pool.h"
#include "support/bytes.h"

// The structure of a class file (JVMS chapter 4). Attributes stay opaque, so what is not changed is kept byte for byte.
namespace jfrnative::classfile {

enum Access : uint16_t {
  kPublic = 0x0001,
  kPrivate = 0x0002,
  kStatic = 0x0008,
  kFinal = 0x0010,
  kSynchronized = 0x0020,
  kTransient = 0x0080,
  kNative = 0x0100,
  kAbstract = 0x0400,
  kSynthetic = 0x1000,
};

struct Attribute {
  uint16_t name = 0;
  Bytes body;
};
using Attributes = std::vector<Attribute>;

Attributes read_attributes(Reader& in);
void write_attributes(Writer& out, const Attributes& attributes);

// A field or a method.
struct MemberInfo {
  uint16_t access = 0;
  uint16_t name = 0;
  uint16_t descriptor = 0;
  Attributes attributes;
};

// What comes before the interfaces. It refers to the bytes that it was read from.
struct ClassHeader {
  explicit ClassHeader(Reader& in);

  std::string_view name() const { return pool.class_name(this_class); }
  std::string_view super_name() const { return super_class == 0 ? std::string_view() : pool.class_name(super_class); }

  uint16_t minor_version;
  uint16_t major_version;
  ConstantPool pool;
  uint16_t access;
  uint16_t this_class;
  uint16_t super_class;
};

struct ClassFile : ClassHeader {
  explicit ClassFile(ByteView bytes) : ClassFile(Reader(bytes)) {}
  Bytes write() const;

  // Null if there is none. The pointers last until a member is added.
  MemberInfo* find_field(std::string_view name, std::string_view descriptor);
  MemberInfo* find_method(std::string_view name, std::string_view descriptor);
  // The first of that name, for a method whose descriptor differs between JDKs. Throws if there is none.
  MemberInfo& method_named(std::string_view name);

  // Each throws if the class has such a member already.
  MemberInfo& add_field(uint16_t flags, std::string_view name, std::string_view descriptor);
  MemberInfo& add_method(uint16_t flags, std::string_view name, std::string_view descriptor);

  ByteView interfaces;  // indices of two bytes each
  std::vector<MemberInfo> fields;
  std::vector<MemberInfo> methods;
  Attributes attributes;

 private:
  explicit ClassFile(Reader in);
};

// Null if there is none. Suits const and mutable lists alike.
auto* find_attribute(const ConstantPool& pool, auto& attributes, std::string_view name) {
  decltype(attributes.data()) found = nullptr;
  for (auto& attribute : attributes) {
    if (!found && pool.utf8(attribute.name) == name) found = &attribute;
  }
  return found;
}

}  // namespace jfrnative::classfile
