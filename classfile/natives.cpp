#include "classfile/natives.h"

#include <algorithm>

#include "classfile/class_file.h"
#include "classfile/code.h"
#include "classfile/descriptor.h"

namespace jfrnative::classfile {
namespace {

std::vector<Member> describe(const ConstantPool& pool, const std::vector<MemberInfo>& members) {
  std::vector<Member> described;
  described.reserve(members.size());
  for (const MemberInfo& member : members) {
    described.push_back(
        {std::string(pool.utf8(member.name)), std::string(pool.utf8(member.descriptor)), member.access});
  }
  return described;
}

// The opcode that does for `type` what `for_int` does for an int.
uint8_t typed_opcode(Opcode for_int, std::string_view type) {
  const size_t distance = std::string_view("IJFDL").find(type[0] == '[' ? 'L' : type[0]);
  return static_cast<uint8_t>(for_int + (distance == std::string_view::npos ? 0 : distance));
}

void return_result(ConstantPool& pool, Writer& code, std::string_view result, bool needs_cast) {
  if (needs_cast) {
    code.u1(kCheckCast).u2(pool.add_class(result.starts_with('L') ? result.substr(1, result.size() - 2) : result));
  }
  code.u1(result == "V" ? uint8_t{kReturn} : typed_opcode(kIreturn, result));
}

StraightCode forwarding_code(ClassFile& owner, const NativeWrapper& wrapper, std::string_view renamed, bool is_static) {
  const MethodType type = parse_method_descriptor(wrapper.descriptor);
  const bool calls_native = wrapper.target_class.empty();
  const bool passes_this = calls_native && !is_static;
  const std::string& called_descriptor =
      calls_native || wrapper.target_descriptor.empty() ? wrapper.descriptor : wrapper.target_descriptor;

  Writer code;
  if (passes_this) code.u1(kAload0);
  int locals = is_static ? 0 : 1;
  for (const std::string_view parameter : type.parameters) {
    code.u1(typed_opcode(kIload, parameter)).u1(static_cast<uint8_t>(locals));
    locals += slots_of(parameter);
    if (locals > UINT8_MAX) throw Error("the method {} has too many parameters", wrapper.name);
  }
  code.u1(passes_this ? kInvokeSpecial : kInvokeStatic);
  code.u2(calls_native ? owner.pool.add_method(owner.name(), renamed, called_descriptor)
                       : owner.pool.add_method(wrapper.target_class, wrapper.name, called_descriptor));
  return_result(owner.pool, code, type.result, called_descriptor != wrapper.descriptor);
  return {code.finish(), static_cast<uint16_t>(std::max(locals, slots_of(type.result))), static_cast<uint16_t>(locals)};
}

void wrap_native(ClassFile& owner, std::string_view prefix, const NativeWrapper& wrapper) {
  MemberInfo* method = owner.find_method(wrapper.name, wrapper.descriptor);
  if (!method || (method->access & kNative) == 0) {
    throw Error("the class has no native method {}{}", wrapper.name, wrapper.descriptor);
  }
  const std::string renamed = std::string(prefix) + wrapper.name;
  const uint16_t visibility = wrapper.target_class.empty() ? kPublic : kPrivate;
  const auto static_flag = static_cast<uint16_t>(method->access & kStatic);
  method->access ^= kNative;
  std::erase_if(method->attributes,
                [&](const Attribute& attribute) { return owner.pool.utf8(attribute.name).ends_with("Annotations"); });
  add_code(owner.pool, *method, forwarding_code(owner, wrapper, renamed, static_flag != 0));
  owner.add_method(visibility | kNative | static_flag, renamed, wrapper.descriptor);
}

}  // namespace

std::vector<Member> read_methods(ByteView class_file) {
  const ClassFile parsed(class_file);
  return describe(parsed.pool, parsed.methods);
}

std::vector<Member> read_fields(ByteView class_file) {
  const ClassFile parsed(class_file);
  return describe(parsed.pool, parsed.fields);
}

Bytes wrap_natives(ByteView class_file, std::string_view prefix, std::span<const NativeWrapper> wrappers) {
  ClassFile owner(class_file);
  for (const NativeWrapper& wrapper : wrappers) wrap_native(owner, prefix, wrapper);
  return owner.write();
}

Bytes bypass_wrappers(ByteView class_file, std::string_view owner, std::string_view prefix,
                      std::span<const NativeWrapper> wrappers) {
  ClassFile caller(class_file);
  for (const auto& [name, descriptor, target_class, target_descriptor] : wrappers) {
    if (target_class.empty()) {
      caller.pool.move_member(owner, name, descriptor, owner, std::string(prefix) + name);
    } else if (target_descriptor == descriptor) {
      caller.pool.move_member(owner, name, descriptor, target_class, name);
    }
  }
  return caller.write();
}

}  // namespace jfrnative::classfile
