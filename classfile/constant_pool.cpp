#include "classfile/constant_pool.h"

#include <algorithm>

namespace jfrnative::classfile {
namespace {

enum Tag : uint8_t {
  kUtf8 = 1,
  kInteger = 3,
  kFloat,
  kLong,
  kDouble,
  kClass,
  kString,
  kFieldRef,
  kMethodRef,
  kInterfaceMethodRef,
  kNameAndType,
  kMethodHandle = 15,
  kMethodType,
  kDynamic,
  kInvokeDynamic,
  kModule,
  kPackage,
};

// `in` is a copy, so the caller's position stays at the tag.
size_t size_of_constant(Reader in) {
  switch (const uint8_t tag = in.u1()) {
    case kUtf8:
      return 3 + size_t{in.u2()};
    case kClass:
    case kString:
    case kMethodType:
    case kModule:
    case kPackage:
      return 3;
    case kMethodHandle:
      return 4;
    case kInteger:
    case kFloat:
    case kFieldRef:
    case kMethodRef:
    case kInterfaceMethodRef:
    case kNameAndType:
    case kDynamic:
    case kInvokeDynamic:
      return 5;
    case kLong:
    case kDouble:
      return 9;
    default:
      throw Error("the class file has a constant of the unknown kind {}", tag);
  }
}

}  // namespace

ConstantPool::ConstantPool(Reader& in) : constants_(in.u2()) {
  for (size_t index = 1; index < constants_.size(); ++index) {
    const ByteView constant = constants_[index] = in.take(size_of_constant(in));
    if (constant[0] == kLong || constant[0] == kDouble) ++index;
    if (index == constants_.size()) throw Error("the last constant of the class file overruns its pool");
  }
}

void ConstantPool::write(Writer& out) const {
  out.u2(static_cast<uint16_t>(constants_.size()));
  for (const ByteView constant : constants_) out.append(constant);
}

Reader ConstantPool::contents(uint16_t index, uint8_t tag) const {
  if (index >= constants_.size() || constants_[index].empty() || constants_[index][0] != tag) {
    throw Error("the class file has no constant of kind {} at index {}", tag, index);
  }
  return Reader(constants_[index].subspan(1));
}

std::string_view ConstantPool::utf8(uint16_t index) const {
  return text_of(contents(index, kUtf8).rest().subspan(2));
}

std::string_view ConstantPool::class_name(uint16_t index) const {
  return utf8(contents(index, kClass).u2());
}

int32_t ConstantPool::integer(uint16_t index) const {
  return static_cast<int32_t>(contents(index, kInteger).u4());
}

uint16_t ConstantPool::add(Bytes constant) {
  const auto index = std::ranges::find(constants_, text_of(constant), text_of) - constants_.begin();
  if (static_cast<size_t>(index) == constants_.size()) {
    if (constants_.size() == UINT16_MAX) throw Error("the constant pool is full");
    constants_.emplace_back(added_.emplace_back(std::move(constant)));
  }
  return static_cast<uint16_t>(index);
}

uint16_t ConstantPool::add_utf8(std::string_view text) {
  return add(Writer().u1(kUtf8).u2(checked_u2(text.size(), "bytes in a name")).append(bytes_of(text)).finish());
}

uint16_t ConstantPool::add_string(std::string_view text) {
  return add(Writer().u1(kString).u2(add_utf8(text)).finish());
}

uint16_t ConstantPool::add_class(std::string_view name) {
  return add(Writer().u1(kClass).u2(add_utf8(name)).finish());
}

uint16_t ConstantPool::add_method(std::string_view owner, std::string_view name, std::string_view descriptor) {
  return add_member(kMethodRef, owner, name, descriptor);
}

uint16_t ConstantPool::add_field(std::string_view owner, std::string_view name, std::string_view descriptor) {
  return add_member(kFieldRef, owner, name, descriptor);
}

std::vector<std::string_view> ConstantPool::class_names() const {
  std::vector<std::string_view> names;
  for (const ByteView constant : constants_) {
    if (!constant.empty() && constant[0] == kClass) names.push_back(utf8(Reader(constant.subspan(1)).u2()));
  }
  return names;
}

void ConstantPool::move_member(std::string_view owner, std::string_view name, std::string_view descriptor,
                               std::string_view new_owner, std::string_view new_name) {
  for (size_t index = 1, count = constants_.size(); index < count; ++index) {
    const uint8_t tag = constants_[index].empty() ? 0 : constants_[index][0];
    if (tag != kMethodRef && tag != kFieldRef) continue;
    Reader member(constants_[index].subspan(1));
    const std::string_view its_owner = class_name(member.u2());
    Reader signature = contents(member.u2(), kNameAndType);
    if (its_owner != owner || utf8(signature.u2()) != name || utf8(signature.u2()) != descriptor) continue;
    const ByteView replacement = constants_[add_member(tag, new_owner, new_name, descriptor)];
    constants_[index] = replacement;
  }
}

uint16_t ConstantPool::add_member(uint8_t tag, std::string_view owner, std::string_view name,
                                  std::string_view descriptor) {
  const uint16_t name_and_type = add(Writer().u1(kNameAndType).u2(add_utf8(name)).u2(add_utf8(descriptor)).finish());
  return add(Writer().u1(tag).u2(add_class(owner)).u2(name_and_type).finish());
}

}  // namespace jfrnative::classfile
