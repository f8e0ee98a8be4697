#pragma once

#include <dlfcn.h>

namespace jfrnative::jni {

// The agent jar, or a second -agentpath, may bring another copy of the library. The name finds the first, which then
// serves both. Returns that one's entry point, or null if it is `ours`.
template <typename Function>
Function* in_first_copy(const char* name, Function* ours) {
  void* library = dlopen("libjfrnative.so", RTLD_LAZY | RTLD_NOLOAD);
  auto* first = library == nullptr ? nullptr : reinterpret_cast<Function*>(dlsym(library, name));
  return first == ours ? nullptr : first;
}

}  // namespace jfrnative::jni
