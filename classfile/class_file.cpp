#include "classfile/class_file.h"

namespace jfrnative::classfile {
namespace {

constexpr uint32_t kMagic = 0xCAFEBABE;

Reader& past_magic(Reader& in) {
  if (in.u4() != kMagic) throw Error("this is not a class file");
  return in;
}

std::vector<MemberInfo> read_members(Reader& in) {
  std::vector<MemberInfo> members;
  for (int left = in.u2(); left > 0; --left) members.push_back({in.u2(), in.u2(), in.u2(), read_attributes(in)});
  return members;
}

void write_members(Writer& out, const std::vector<MemberInfo>& members, std::string_view what) {
  out.u2(checked_u2(members.size(), what));
  for (const MemberInfo& member : members) {
    write_attributes(out.u2(member.access).u2(member.name).u2(member.descriptor), member.attributes);
  }
}

MemberInfo* find_member(const ConstantPool& pool, std::vector<MemberInfo>& members, std::string_view name,
                        std::string_view descriptor) {
  for (MemberInfo& member : members) {
    if (pool.utf8(member.name) == name && pool.utf8(member.descriptor) == descriptor) return &member;
  }
  return nullptr;
}

MemberInfo& add_member(ConstantPool& pool, std::vector<MemberInfo>& members, uint16_t flags, std::string_view name,
                       std::string_view descriptor) {
  if (find_member(pool, members, name, descriptor)) {
    throw Error("the class has its own member '{}' of type {}", name, descriptor);
  }
  members.push_back({flags, pool.add_utf8(name), pool.add_utf8(descriptor), {}});
  return members.back();
}

}  // namespace

Attributes read_attributes(Reader& in) {
  Attributes attributes;
  for (int left = in.u2(); left > 0; --left) {
    const uint16_t name = in.u2();
    const ByteView body = in.take(in.u4());
    attributes.push_back({name, Bytes(body.begin(), body.end())});
  }
  return attributes;
}

void write_attributes(Writer& out, const Attributes& attributes) {
  out.u2(checked_u2(attributes.size(), "attributes"));
  for (const Attribute& attribute : attributes) {
    out.u2(attribute.name).u4(static_cast<uint32_t>(attribute.body.size())).append(attribute.body);
  }
}

ClassHeader::ClassHeader(Reader& in)
    : minor_version(past_magic(in).u2()),
      major_version(in.u2()),
      pool(in),
      access(in.u2()),
      this_class(in.u2()),
      super_class(in.u2()) {}

ClassFile::ClassFile(Reader in)
    : ClassHeader(in),
      interfaces(in.take(size_t{2} * in.u2())),
      fields(read_members(in)),
      methods(read_members(in)),
      attributes(read_attributes(in)) {
  in.expect_end();
}

Bytes ClassFile::write() const {
  Writer out;
  pool.write(out.u4(kMagic).u2(minor_version).u2(major_version));
  out.u2(access).u2(this_class).u2(super_class);
  out.u2(static_cast<uint16_t>(interfaces.size() / 2)).append(interfaces);
  write_members(out, fields, "fields");
  write_members(out, methods, "methods");
  write_attributes(out, attributes);
  return out.finish();
}

MemberInfo* ClassFile::find_field(std::string_view name, std::string_view descriptor) {
  return find_member(pool, fields, name, descriptor);
}

MemberInfo* ClassFile::find_method(std::string_view name, std::string_view descriptor) {
  return find_member(pool, methods, name, descriptor);
}

MemberInfo& ClassFile::method_named(std::string_view name) {
  for (MemberInfo& method : methods) {
    if (pool.utf8(method.name) == name) return method;
  }
  throw Error("it has no method {}", name);
}

MemberInfo& ClassFile::add_field(uint16_t flags, std::string_view name, std::string_view descriptor) {
  return add_member(pool, fields, flags, name, descriptor);
}

MemberInfo& ClassFile::add_method(uint16_t flags, std::string_view name, std::string_view descriptor) {
  return add_member(pool, methods, flags, name, descriptor);
}

}  // namespace jfrnative::classfile
