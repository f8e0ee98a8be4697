#include "host/events/subscription.h"

#include <algorithm>

namespace jfrnative::host {

bool Subscription::turn(bool on) {
  if (jvmti_ == nullptr && on && context_.may_use_jvmti) jvmti_ = new_jvmti(context_.vm);
  if (jvmti_ == nullptr) return false;
  const auto worked = [](jvmtiError result) { return result == JVMTI_ERROR_NONE; };
  if (on && !(worked(jvmti_->SetEnvironmentLocalStorage(owner_)) && worked(jvmti_->AddCapabilities(&capabilities_)) &&
              worked(jvmti_->SetEventCallbacks(&callbacks_, sizeof callbacks_)))) {
    return false;
  }
  return std::ranges::all_of(events_, [&](jvmtiEvent event) {
    return worked(jvmti_->SetEventNotificationMode(on ? JVMTI_ENABLE : JVMTI_DISABLE, event, nullptr));
  });
}

}  // namespace jfrnative::host
