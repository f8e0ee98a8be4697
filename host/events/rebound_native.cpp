#include "host/events/rebound_native.h"

#include <dlfcn.h>

namespace jfrnative::host {
namespace {

// Null unless the library is loaded and has it.
void* find_jdk_function(const char* library, const char* symbol) {
  void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) return nullptr;
  void* function = dlsym(handle, symbol);
  dlclose(handle);
  return function;
}

}  // namespace

// A jmethodID points at the address of a Method, and a native's function is kept right behind that.
void* bound_function(const EventContext& context, jmethodID method) {
  const std::optional<size_t> size = context.structs ? context.structs->size("Method") : std::nullopt;
  return size ? hotspot::load<void*>(hotspot::load(reinterpret_cast<hotspot::Address>(method)) + *size) : nullptr;
}

bool ReboundNative::turn(jdk::Java java, bool on) {
  if (original_ == nullptr && method_.symbol != nullptr) original_ = find_jdk_function(method_.library, method_.symbol);
  if (original_ == nullptr && (method_.symbol != nullptr || !on)) return false;
  if (method_.symbol == nullptr && context_.structs == nullptr) return false;
  jclass owner = java.load_class(method_.owner);
  if (owner == nullptr) return false;
  if (original_ == nullptr) original_ = bound_function(context_, java.method(owner, method_.name, method_.descriptor));
  if (original_ == nullptr) return false;
  const JNINativeMethod native =
      jdk::native_method(method_.name, method_.descriptor, on ? replacement_ : original_.load());
  return java.checked(java->RegisterNatives(owner, &native, 1)) == JNI_OK;
}

}  // namespace jfrnative::host
