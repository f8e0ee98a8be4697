#pragma once

#include <memory>

#include "periodic/flag_changes.h"
#include "periodic/request.h"

namespace jfrnative::periodic {

// Takes the events that jdk.jfr asks for on a timer or at a chunk's edge. Thread-safe.
class PeriodicEvents {
 public:
  // `vm` is null unless the VM is HotSpot.
  PeriodicEvents(host::JavaHost& host, const Redactor& redactor, const hotspot::VmStructs* vm);

  // Does nothing for a type that is not ours, or whose source this VM lacks. A failure is reported once for each type.
  void emit(JNIEnv* env, EventType& type, int64_t timestamp);
  // On a platform thread that is ending.
  void on_thread_end(JNIEnv* env);
  // Now and then, and before a chunk ends.
  void poll() { flag_changes_.poll(); }
  // For lacking_events(). Sources of events that are not periodic are taken to be there.
  bool has(JNIEnv* env, Source source) { return sources_.has(env, source); }

 private:
  struct Entry {
    explicit Entry(const BuiltInEvent& built_in) : event(built_in) {}

    const BuiltInEvent& event;
    Kept<FixedEvents> fixed;
    WarnOnce failure;
  };

  void run(jdk::Java java, EventType& type, int64_t timestamp, Entry& entry, void (*take)(Request&));

  Sources sources_;
  FlagChanges flag_changes_{sources_};
  EventType& thread_load_;
  HashMap<std::string, std::unique_ptr<Entry>> entries_;
};

}  // namespace jfrnative::periodic
