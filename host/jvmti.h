#pragma once

#include <jvmti.h>

#include <string>

#include "support/error.h"
#include "support/unicode.h"

namespace jfrnative::host {

// An environment of its own for each user, since callbacks and capabilities belong to one. Null without JVMTI.
inline jvmtiEnv* new_jvmti(JavaVM* vm) {
  void* jvmti = nullptr;
  return vm->GetEnv(&jvmti, JVMTI_VERSION_11) == JNI_OK ? static_cast<jvmtiEnv*>(jvmti) : nullptr;
}

// Owns memory that JVMTI has allocated.
template <typename T>
class JvmtiMemory {
 public:
  explicit JvmtiMemory(jvmtiEnv* jvmti) : jvmti_(jvmti) {}
  JvmtiMemory(const JvmtiMemory&) = delete;
  JvmtiMemory& operator=(const JvmtiMemory&) = delete;
  ~JvmtiMemory() { jvmti_->Deallocate(reinterpret_cast<unsigned char*>(data_)); }

  T** out() { return &data_; }
  T* get() const { return data_; }
  std::string text() const { return data_ == nullptr ? "" : from_modified_utf8(data_); }

 private:
  jvmtiEnv* jvmti_;
  T* data_ = nullptr;
};

inline void check_jvmti(jvmtiEnv* jvmti, jvmtiError result, std::string_view what) {
  if (result == JVMTI_ERROR_NONE) return;
  JvmtiMemory<char> name(jvmti);
  jvmti->GetErrorName(result, name.out());
  throw Error("cannot {}: {}", what, name.text());
}

}  // namespace jfrnative::host
