#pragma once

#include <functional>
#include <initializer_list>

#include "host/callback.h"
#include "host/java_host.h"
#include "hotspot/vm_structs.h"

namespace jfrnative::host {

// What every source of the VM's events works with.
struct EventContext {
  JavaVM* vm;
  JavaHost& host;
  const hotspot::VmStructs* structs;  // null unless the VM is HotSpot
  bool may_use_jvmti;

  Recorder& recorder() const { return host.recorder(); }
  EventType& type(std::string_view name) const { return recorder().event_type(name); }
  int64_t now() const { return recorder().clock().now(); }

  // Calls `turn` with true when the first of the types is enabled, and with false when the last is disabled. The calls
  // come one at a time, with an IdScope. A failure gets a warning.
  void while_enabled(std::initializer_list<std::string_view> types,
                     const std::function<void(jdk::Java, bool)>& turn) const;

  // If what began at `start` and ends now has lasted long enough for `type`, calls `emit(Java, Occurrence)`.
  template <typename Emit>
  void if_long_enough(const EventType& type, JNIEnv* env, int64_t start, Emit emit) const {
    const int64_t duration = now() - start;
    if (!type.enabled() || duration < type.threshold_ticks()) return;
    in_callback(recorder(), env,
                [&](jdk::Java java) { emit(java, Occurrence{.start_ticks = start, .duration_ticks = duration}); });
  }
};

}  // namespace jfrnative::host
