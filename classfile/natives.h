#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes.h"

namespace jfrnative::classfile {

struct Member {
  std::string name;
  std::string descriptor;
  uint16_t access = 0;

  bool is_static() const { return (access & 0x0008) != 0; }
  bool is_native() const { return (access & 0x0100) != 0; }
};
std::vector<Member> read_methods(ByteView class_file);
std::vector<Member> read_fields(ByteView class_file);

struct NativeWrapper {
  std::string name;  // of the native
  std::string descriptor;
  // The class whose static method of the same name the wrapper calls. Empty: it calls the renamed native.
  std::string target_class;
  // That method's descriptor: the native's, or the native's with Object as the result, which is then cast.
  std::string target_descriptor;
};

// VMs match intrinsics and stubs by name. This renames each given native to PREFIX + name, without annotations, and
// puts a plain Java method, also without annotations, in its place. The native is private if nothing calls it.
Bytes wrap_natives(ByteView class_file, std::string_view prefix, std::span<const NativeWrapper> wrappers);
// A stub may take the place of such a wrapper too. This makes a caller of `owner`'s methods go past the wrappers,
// wherever the descriptors allow it.
Bytes bypass_wrappers(ByteView class_file, std::string_view owner, std::string_view prefix,
                      std::span<const NativeWrapper> wrappers);

}  // namespace jfrnative::classfile
