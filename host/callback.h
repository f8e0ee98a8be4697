#pragma once

#include "jdk/java.h"
#include "recorder/recorder.h"
#include "support/log.h"

namespace jfrnative::host {

inline void warn_of_lost_event(const std::exception& failure) noexcept {
  static WarnOnce warning;
  warning("an event of the VM was not recorded: {}", failure.what());
}

// For the part of a callback that calls no Java but may allocate: a failure must cost one event, not the process.
template <typename Body>
void or_lose_event(Body body) noexcept {
  try {
    body();
  } catch (const std::exception& failure) {
    warn_of_lost_event(failure);
  }
}

// Runs `body(Java)`, which may record, where the VM has called us in the middle of the program's work. The body has an
// IdScope and a frame for local references. An exception that was pending is pending afterwards, and none is added.
//
// The body is not run on a thread that has an IdScope already: the recorder's own calls into Java have then caused the
// callback, and what they do is not the program's to see.
template <typename Body>
void in_callback(Recorder& recorder, jdk::Java java, Body body) noexcept {
  jthrowable pending = nullptr;
  try {
    ThreadState& thread = recorder.threads().current();
    if (thread.scope_epoch.load(std::memory_order_relaxed) != 0) return;
    const IdScope scope(recorder.threads(), thread);
    pending = java->ExceptionOccurred();
    if (pending != nullptr) java->ExceptionClear();
    const jdk::LocalFrame frame(java);
    body(java);
  } catch (const jdk::JavaException&) {
    java->ExceptionClear();  // The thread is out of stack or heap, as the program will find for itself.
  } catch (const std::exception& failure) {
    warn_of_lost_event(failure);
  }
  if (pending == nullptr) return;
  java->Throw(pending);
  java->DeleteLocalRef(pending);
}

}  // namespace jfrnative::host
