#pragma once

#include "host/events/context.h"

namespace jfrnative::host {

// The C function behind a native method. Null unless the VM is HotSpot.
void* bound_function(const EventContext& context, jmethodID method);

// A native method of the JDK that is bound to a function of ours while an event needs it. The VM drops any code that
// it has compiled around the former function.
class ReboundNative {
 public:
  struct Method {
    const char* owner;
    const char* name;
    const char* descriptor;
    // That of the JDK's own function. Null if it is not exported: then only HotSpot's structures can tell.
    const char* symbol;
    const char* library = "libjava.so";  // or one that this needs, such as the VM
  };

  template <typename Function>
  ReboundNative(const EventContext& context, const Method& method, Function* replacement)
      : context_(context), method_(method), replacement_(reinterpret_cast<void*>(replacement)) {}

  // False if the JDK's own function cannot be found.
  bool turn(jdk::Java java, bool on);

  // For the replacement.
  template <typename Result = void, typename... Args>
  Result call_original(Args... args) const {
    return reinterpret_cast<Result(JNICALL*)(Args...)>(original_.load())(args...);
  }

 private:
  const EventContext& context_;
  const Method method_;
  void* const replacement_;
  std::atomic<void*> original_ = nullptr;
};

// A native gets no argument of ours, so it finds the one object of its class here.
template <typename Owner>
inline Owner* native_owner = nullptr;

}  // namespace jfrnative::host
