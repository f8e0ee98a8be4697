#include "periodic/periodic_events.h"

namespace jfrnative::periodic {

PeriodicEvents::PeriodicEvents(host::JavaHost& host, const Redactor& redactor, const hotspot::VmStructs* vm)
    : sources_(host, redactor, vm) {
  for (const BuiltInEvent& event : built_in_events()) {
    if (event.take != nullptr) entries_[fmt::format("jdk.{}", event.name)].reset(new Entry{event});
  }
}

void PeriodicEvents::emit(JNIEnv* env, EventType& type, int64_t timestamp) {
  const auto found = entries_.find(type.name());
  if (found == entries_.end()) return;
  Entry& entry = *found->second;
  const jdk::Java java(env);
  try {
    const jdk::LocalFrame frame(java);
    if (!sources_.has(java, entry.event.source)) return;
    Threads& threads = sources_.host.recorder().threads();
    const IdScope scope(threads, threads.current());
    Request request(java, sources_, type, timestamp, entry.fixed);
    entry.event.take(request);
  } catch (const std::exception& failure) {
    entry.failure("cannot take {}: {}", type.name(), java.describe(failure));
  }
}

}  // namespace jfrnative::periodic
