#pragma once

#include <string>
#include <vector>

#include "classfile/event_class.h"
#include "classfile/natives.h"
#include "support/file.h"

namespace jfrnative::classfile {

inline Bytes fixture(const std::string& name) {
  const std::string contents = read_file(FIXTURE_CLASSES "/sample/" + name + ".class");
  return {contents.begin(), contents.end()};
}

inline Bytes as_event(ByteView class_file, bool registers = true) {
  return add_event_members(class_file, {"eventHandler", "Ljava/lang/Object;", registers});
}

inline Bytes with_wrappers(ByteView class_file) {
  const std::vector<NativeWrapper> wrappers = {
      {"mix", "(IJFD[IZ)J", "sample/Replacements", "(IJFD[IZ)J"},
      {"names", "()[Ljava/lang/String;", "sample/Replacements", "()Ljava/lang/Object;"},
      {"unbound", "(J)V"},
      {"ticks", "()D"}};
  return wrap_natives(class_file, "wrapped_", wrappers);
}

}  // namespace jfrnative::classfile
