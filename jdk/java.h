#pragma once

#include <jni.h>

#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/bytes.h"

namespace jfrnative::jdk {

// A Java exception is pending. Whoever catches this lets it go on to Java, or takes it.
struct JavaException : std::exception {
  const char* what() const noexcept override { return "a Java exception"; }
};

// Set by that way in before anything else runs. No class can be defined there, and JNI finds only what
// native-image/feature lists in jni.txt.
inline constinit bool in_native_image = false;

// JNI with C++ types and checks: a call that leaves an exception pending throws JavaException.
// Results are local references. Names of classes have slashes.
class Java {
 public:
  Java(JNIEnv* env) : env_(env) {}  // implicit, as it adds no state
  // That of the calling thread, if the VM knows the thread.
  static std::optional<Java> of_current_thread(JavaVM* vm);

  JNIEnv* operator->() const { return env_; }
  JNIEnv* env() const { return env_; }
  JavaVM* vm() const;

  void check() const {
    if (env_->ExceptionCheck()) throw JavaException();
  }
  template <typename T>
  T checked(T result) const {
    check();
    return result;
  }
  // Clears the pending exception, and returns its message, or else its class.
  std::string take_exception() const;
  // The same for a JavaException, and what() for any other.
  std::string describe(const std::exception& failure) const;

  jclass find_class(const char* name) const { return checked(env_->FindClass(name)); }
  // Does not initialise it. Null if the loader has no such class.
  jclass load_class(std::string_view name, jobject loader = nullptr) const;

  jmethodID method(jclass type, const char* name, const char* descriptor) const {
    return checked(env_->GetMethodID(type, name, descriptor));
  }
  jmethodID static_method(jclass type, const char* name, const char* descriptor) const {
    return checked(env_->GetStaticMethodID(type, name, descriptor));
  }
  jfieldID field(jclass type, const char* name, const char* descriptor) const {
    return checked(env_->GetFieldID(type, name, descriptor));
  }
  // For members that not every JDK has: `java.if_present(java->GetFieldID(...))` is null if this one lacks it.
  template <typename Id>
  Id if_present(Id id) const {
    if (id == nullptr) env_->ExceptionClear();
    return id;
  }

  template <typename Result = jobject, typename... Args>
  Result call(jobject target, jmethodID method, Args... args) const {
    if constexpr (std::is_void_v<Result>) {
      env_->CallVoidMethod(target, method, args...);
      check();
    } else {
      return invoke<Result>(&JNIEnv::CallBooleanMethod, &JNIEnv::CallIntMethod, &JNIEnv::CallLongMethod,
                            &JNIEnv::CallDoubleMethod, &JNIEnv::CallObjectMethod, target, method, args...);
    }
  }
  template <typename Result = jobject, typename... Args>
  Result call_static(jclass type, jmethodID method, Args... args) const {
    if constexpr (std::is_void_v<Result>) {
      env_->CallStaticVoidMethod(type, method, args...);
      check();
    } else {
      return invoke<Result>(&JNIEnv::CallStaticBooleanMethod, &JNIEnv::CallStaticIntMethod,
                            &JNIEnv::CallStaticLongMethod, &JNIEnv::CallStaticDoubleMethod,
                            &JNIEnv::CallStaticObjectMethod, type, method, args...);
    }
  }
  // These look the member up each time.
  template <typename Result = jobject, typename... Args>
  Result call(jobject target, const char* name, const char* descriptor, Args... args) const {
    return call<Result>(target, method_of(target, name, descriptor), args...);
  }
  template <typename Result = jobject, typename... Args>
  Result call_static(const char* class_name, const char* name, const char* descriptor, Args... args) const {
    jclass type = find_class(class_name);
    return call_static<Result>(type, static_method(type, name, descriptor), args...);
  }
  template <typename... Args>
  jobject construct(const char* class_name, const char* descriptor, Args... args) const {
    jclass type = find_class(class_name);
    return checked(env_->NewObject(type, method(type, "<init>", descriptor), args...));
  }
  jobject static_field(jclass type, const char* name, const char* descriptor) const {
    return env_->GetStaticObjectField(type, checked(env_->GetStaticFieldID(type, name, descriptor)));
  }
  jobject object_field(jobject target, const char* name, const char* descriptor) const;

  jstring new_string(std::string_view utf8) const;
  jbyteArray new_bytes(ByteView bytes) const;
  jobjectArray new_strings(std::span<const std::string> texts) const;
  std::u16string utf16(jobject string) const;
  // As UTF-8. Null gives an empty one.
  std::string text(jobject string) const;
  std::optional<std::string> optional_text(jobject string) const;
  // A file name, in the bytes that Java itself would give the OS.
  std::optional<std::string> native_path(jobject string) const;
  std::vector<std::optional<std::string>> texts(jobject string_array) const;
  Bytes bytes(jobject byte_array) const;
  jobject properties() const;
  std::optional<std::string> property(std::string_view key) const;
  // For the few things that must not be asked of that VM.
  bool is_espresso() const { return property("java.vm.name").value_or("").starts_with("Espresso"); }
  // Class.getName(), with slashes for dots.
  std::string class_name(jclass type) const;

 private:
  template <typename Result, typename Boolean, typename Int, typename Long, typename Double, typename Object,
            typename... Args>
  Result invoke(Boolean as_boolean, Int as_int, Long as_long, Double as_double, Object as_object, Args... args) const {
    if constexpr (std::is_same_v<Result, bool>) {
      return checked((env_->*as_boolean)(args...)) != JNI_FALSE;
    } else if constexpr (std::is_same_v<Result, jint>) {
      return checked((env_->*as_int)(args...));
    } else if constexpr (std::is_same_v<Result, jlong>) {
      return checked((env_->*as_long)(args...));
    } else if constexpr (std::is_same_v<Result, jdouble>) {
      return checked((env_->*as_double)(args...));
    } else {
      return static_cast<Result>(checked((env_->*as_object)(args...)));
    }
  }
  jmethodID method_of(jobject target, const char* name, const char* descriptor) const;

  JNIEnv* env_;
};

// Frees the local references that are made while it lives.
class LocalFrame {
 public:
  explicit LocalFrame(Java java, jint capacity = 32) : java_(java) {
    if (java->PushLocalFrame(capacity) != JNI_OK) throw JavaException();
  }
  LocalFrame(const LocalFrame&) = delete;
  LocalFrame& operator=(const LocalFrame&) = delete;
  ~LocalFrame() { java_->PopLocalFrame(nullptr); }

 private:
  Java java_;
};

// For RegisterNatives, whose struct lacks const.
template <typename Function>
JNINativeMethod native_method(const char* name, const char* descriptor, Function* function) {
  return {const_cast<char*>(name), const_cast<char*>(descriptor), reinterpret_cast<void*>(function)};
}

}  // namespace jfrnative::jdk
