#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "jdk/java.h"

namespace jfrnative::jdk {

// Owns a global or a weak reference. Drop it on a thread of the VM, and with no lock held: on another it leaks.
template <jobject (JNIEnv::*Make)(jobject), void (JNIEnv::*Delete)(jobject)>
class Reference {
 public:
  Reference() = default;
  Reference(Java java, jobject object)
      : vm_(java.vm()), object_(object == nullptr ? nullptr : java.checked((java.env()->*Make)(object))) {}
  Reference(Reference&& other) noexcept : vm_(other.vm_), object_(std::exchange(other.object_, nullptr)) {}
  Reference& operator=(Reference other) noexcept {
    std::swap(vm_, other.vm_);
    std::swap(object_, other.object_);
    return *this;
  }
  ~Reference() {
    if (object_ == nullptr) return;
    if (const std::optional<Java> java = Java::of_current_thread(vm_)) (java->env()->*Delete)(object_);
  }

  jobject get() const { return object_; }
  jclass as_class() const { return static_cast<jclass>(object_); }
  bool is(Java java, jobject other) const { return java->IsSameObject(object_, other); }
  bool was_collected(Java java) const { return object_ != nullptr && is(java, nullptr); }

 private:
  JavaVM* vm_ = nullptr;
  jobject object_ = nullptr;
};

using GlobalRef = Reference<&JNIEnv::NewGlobalRef, &JNIEnv::DeleteGlobalRef>;
using WeakRef = Reference<&JNIEnv::NewWeakGlobalRef, &JNIEnv::DeleteWeakGlobalRef>;

// Classes and member ids, looked up by T(Java) when they are first needed. Look-ups run Java, so no lock may be held
// around them: threads that race each make a T, and the first to store its address wins.
template <typename T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy&) = delete;
  Lazy& operator=(const Lazy&) = delete;
  ~Lazy() { delete value_.load(); }

  const T& get(Java java) const {
    const T* value = value_.load(std::memory_order_acquire);
    if (value != nullptr) return *value;
    const LocalFrame frame(java);
    auto made = std::make_unique<const T>(java);
    return value_.compare_exchange_strong(value, made.get()) ? *made.release() : *value;
  }

 private:
  mutable std::atomic<const T*> value_ = nullptr;
};

}  // namespace jfrnative::jdk
