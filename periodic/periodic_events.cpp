#include "periodic/periodic_events.h"

#include "periodic/events/events.h"

namespace jfrnative::periodic {

PeriodicEvents::PeriodicEvents(host::JavaHost& host, const Redactor& redactor, const hotspot::VmStructs* vm)
    : sources_(host, redactor, vm), thread_load_(host.recorder().event_type("jdk.ThreadCPULoad")) {
  for (const BuiltInEvent& event : built_in_events()) {
    if (event.take != nullptr) entries_[fmt::format("jdk.{}", event.name)] = std::make_unique<Entry>(event);
  }
}

void PeriodicEvents::emit(JNIEnv* env, EventType& type, int64_t timestamp) {
  const auto found = entries_.find(type.name());
  if (found != entries_.end()) run(env, type, timestamp, *found->second, found->second->event.take);
}

void PeriodicEvents::on_thread_end(JNIEnv* env) {
  if (!thread_load_.enabled()) return;
  run(env, thread_load_, sources_.host.recorder().clock().now(), *entries_.at(thread_load_.name()), take_own_cpu_load);
}

void PeriodicEvents::run(jdk::Java java, EventType& type, int64_t timestamp, Entry& entry, void (*take)(Request&)) {
  try {
    const jdk::LocalFrame frame(java);
    if (!sources_.has(java, entry.event.source)) return;
    Threads& threads = sources_.host.recorder().threads();
    const IdScope scope(threads, threads.current());
    Request request(java, sources_, type, timestamp, entry.fixed);
    take(request);
  } catch (const std::exception& failure) {
    entry.failure("cannot take {}: {}", type.name(), java.describe(failure));
  }
}

}  // namespace jfrnative::periodic
