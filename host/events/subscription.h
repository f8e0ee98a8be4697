#pragma once

#include <vector>

#include "host/events/context.h"
#include "host/jvmti.h"

namespace jfrnative::host {

// Some of JVMTI's events, in an environment that is made when they are first wanted.
class Subscription {
 public:
  Subscription(const EventContext& context, void* owner, const jvmtiCapabilities& capabilities,
               const jvmtiEventCallbacks& callbacks, std::vector<jvmtiEvent> events)
      : context_(context),
        owner_(owner),
        capabilities_(capabilities),
        callbacks_(callbacks),
        events_(std::move(events)) {}

  // False if the VM has no such events.
  bool turn(bool on);
  // After turn() has returned true.
  jvmtiEnv* jvmti() const { return jvmti_; }

  // In a callback, even one of the collector.
  template <typename Owner>
  static Owner& owner(jvmtiEnv* jvmti) {
    void* owner = nullptr;
    jvmti->GetEnvironmentLocalStorage(&owner);
    return *static_cast<Owner*>(owner);
  }

 private:
  const EventContext& context_;
  void* owner_;
  jvmtiCapabilities capabilities_;
  jvmtiEventCallbacks callbacks_;
  std::vector<jvmtiEvent> events_;
  jvmtiEnv* jvmti_ = nullptr;
};

}  // namespace jfrnative::host
