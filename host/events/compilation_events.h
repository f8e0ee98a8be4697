#pragma once

#include "host/events/subscription.h"
#include "hotspot/code_cache.h"

namespace jfrnative::host {

// Compilation. JVMTI tells of finished code and not how long it took, so we listen only while the threshold is 0.
class CompilationEvents {
 public:
  explicit CompilationEvents(const EventContext& context);

 private:
  // What HotSpot knows besides.
  struct Nmethods {
    explicit Nmethods(hotspot::Layout& layout);

    hotspot::CodeCache cache;
    hotspot::Offset level, entry_bci;
    bool level_is_a_byte;
    const char* top_compiler;
  };

  static void JNICALL on_load(jvmtiEnv* jvmti, jmethodID method, jint size, const void* code, jint map_size,
                              const jvmtiAddrLocationMap* map, const void* compile_info) noexcept;
  void turn(bool on);
  void emit(jdk::Java java, jmethodID method, jint size, hotspot::Address code);

  const EventContext& context_;
  EventType& type_ = context_.type("jdk.Compilation");
  Subscription loads_;
  std::once_flag looked_inside_;
  std::unique_ptr<Nmethods> nmethods_;
};

}  // namespace jfrnative::host
