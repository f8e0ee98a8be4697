#pragma once

#include <jni.h>

namespace jfrnative::hotspot {

// A scope in which to look for classes and members that this JDK may lack. What is missing is null, and leaves no
// exception behind; one that was pending before is pending afterwards. Local references end with the scope.
class QuietJni {
 public:
  explicit QuietJni(JNIEnv* env) : env_(env), pending_(env->ExceptionOccurred()) {
    env->ExceptionClear();
    has_frame_ = quietly(env->PushLocalFrame(16)) == JNI_OK;
  }
  ~QuietJni() {
    if (has_frame_) env_->PopLocalFrame(nullptr);
    if (!pending_) return;
    env_->Throw(pending_);
    env_->DeleteLocalRef(pending_);
  }
  QuietJni(const QuietJni&) = delete;
  QuietJni& operator=(const QuietJni&) = delete;

  jclass find_class(const char* name) const { return quietly(env_->FindClass(name)); }
  jfieldID field(jclass owner, const char* name, const char* type) const {
    return owner ? quietly(env_->GetFieldID(owner, name, type)) : nullptr;
  }
  jmethodID method(jclass owner, const char* name, const char* type) const {
    return owner ? quietly(env_->GetMethodID(owner, name, type)) : nullptr;
  }
  jmethodID static_method(jclass owner, const char* name, const char* type) const {
    return owner ? quietly(env_->GetStaticMethodID(owner, name, type)) : nullptr;
  }
  jobject call(jclass owner, jmethodID method) const {
    return method ? quietly(env_->CallStaticObjectMethod(owner, method)) : nullptr;
  }

 private:
  template <typename T>
  T quietly(T result) const {
    env_->ExceptionClear();
    return result;
  }

  JNIEnv* env_;
  jthrowable pending_;
  bool has_frame_;
};

}  // namespace jfrnative::hotspot
