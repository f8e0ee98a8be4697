#pragma once

#include <jvmti.h>

#include <cstring>
#include <string>

#include "support/bytes.h"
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

// Gives a ClassFileLoadHook's result to the VM.
inline void replace_class_file(jvmtiEnv* jvmti, ByteView class_file, jint* new_size, unsigned char** new_bytes) {
  if (jvmti->Allocate(std::ssize(class_file), new_bytes) != JVMTI_ERROR_NONE) return;
  std::memcpy(*new_bytes, class_file.data(), class_file.size());
  *new_size = static_cast<jint>(class_file.size());
}

inline void check_jvmti(jvmtiEnv* jvmti, jvmtiError result, std::string_view what) {
  if (result == JVMTI_ERROR_NONE) return;
  JvmtiMemory<char> name(jvmti);
  jvmti->GetErrorName(result, name.out());
  throw Error("cannot {}: {}", what, name.text());
}

}  // namespace jfrnative::host
