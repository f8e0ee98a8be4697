#include <algorithm>

#include "jdk/java_thread.h"
#include "periodic/events/events.h"
#include "periodic/request.h"
#include "periodic/vm/java_objects.h"

namespace jfrnative::periodic {
namespace {

// Calls `visit` with each platform thread that is not excluded from recordings, and its id.
template <typename Visit>
void for_each_thread(Request& request, Visit visit) {
  const jdk::Java java = request.java;
  host::JavaThreads& threads = request.sources.host.threads();
  for_each_element(java, jdk::all_threads(java, threads.has_virtual_threads(java)), [&](jobject thread) {
    const Key id = threads.id_of(java, thread);
    if (id != 0 && !threads.is_excluded(id)) visit(thread, id);
  });
}

// Returns the times that have now been accounted for.
ThreadTimes::Nanos emit_thread_load(Request& request, const ThreadTimes& before, jobject thread, Key id) {
  constexpr int64_t kLeastNanos = 1'000'000;  // less is left for the next time, as in HotSpot
  const auto known = before.by_thread.find(id);
  const ThreadTimes::Nanos then = known != before.by_thread.end() ? known->second : ThreadTimes::Nanos();
  const int64_t total = request.read(counters::kCpuNanos, id).value_or(0);
  if (total - then.total < kLeastNanos) return then;
  const std::optional<int64_t> user = request.read(counters::kUserNanos, id);
  if (!user) return then;

  const jdk::Java java = request.java;
  const int64_t elapsed = std::max<int64_t>(request.sources.host.recorder().clock().now() - before.ticks, 1);
  jobject runtime = java.call_static("java/lang/Runtime", "getRuntime", "()Ljava/lang/Runtime;");
  const auto capacity = static_cast<double>(elapsed * java.call<jint>(runtime, "availableProcessors", "()I"));
  // The user's share comes from a coarser clock than the total.
  const int64_t used = std::min(total - then.total, elapsed);
  const int64_t as_user = std::clamp<int64_t>(*user - then.user, 0, used);
  request.emit(
      {{"user", static_cast<double>(as_user) / capacity}, {"system", static_cast<double>(used - as_user) / capacity}},
      request.sources.host.threads().key(java, thread));
  return {total, *user};
}

// In the shape of jstack's output, which Mission Control parses.
std::string describe_threads(Request& request) {
  const jdk::Java java = request.java;
  std::string dump = fmt::format("Full thread dump {}:\n\n", system_property(java, "java.vm.name").value_or(""));
  jobject stacks = jdk::all_stack_traces(java);
  for_each_entry(java, stacks, [&](jobject thread, jobject frames) {
    dump += fmt::format("\"{}\" #{}{} prio={}\n   java.lang.Thread.State: {}\n", text_from(java, thread, "getName"),
                        request.sources.host.threads().id_of(java, thread),
                        java.call<bool>(thread, "isDaemon", "()Z") ? " daemon" : "",
                        java.call<jint>(thread, "getPriority", "()I"),
                        text_from(java, java.call(thread, "getState", "()Ljava/lang/Thread$State;"), "name"));
    for_each_element(java, frames, [&](jobject frame) { dump += "\tat " + text_from(java, frame, "toString") + "\n"; });
    dump += '\n';
  });
  return dump;
}

}  // namespace

void take_thread_statistics(Request& request) {
  request.emit({{"activeCount", request.read(counters::kLiveThreads)},
                {"daemonCount", request.read(counters::kDaemonThreads)},
                {"accumulatedCount", request.read(counters::kStartedThreads)},
                {"peakCount", request.read(counters::kPeakThreads)}});
}

void take_thread_cpu_load(Request& request) {
  const std::shared_ptr<const ThreadTimes> before = request.sources.last_thread_times.get();
  auto now = std::make_shared<ThreadTimes>(ThreadTimes{.ticks = request.sources.host.recorder().clock().now()});
  for_each_thread(request,
                  [&](jobject thread, Key id) { now->by_thread[id] = emit_thread_load(request, *before, thread, id); });
  request.sources.last_thread_times.exchange(now);
}

void take_own_cpu_load(Request& request) {
  host::JavaThreads& threads = request.sources.host.threads();
  jobject thread = threads.current(request.java);
  const Key id = threads.id_of(request.java, thread);
  if (!threads.is_excluded(id)) emit_thread_load(request, *request.sources.last_thread_times.get(), thread, id);
}

void take_thread_allocations(Request& request) {
  for_each_thread(request, [&](jobject thread, Key id) {
    if (const std::optional<int64_t> bytes = request.read(counters::kAllocatedBytes, id)) {
      request.emit({{"allocated", bytes}, {"thread", request.sources.host.threads().key(request.java, thread)}});
    }
  });
}

// The VM describes the head of its list of monitors, and the count is the next word.
void take_monitor_statistics(Request& request) {
  const hotspot::Address list = request.sources.vm->address("ObjectSynchronizer", "_in_use_list");
  const std::optional<size_t> head = request.sources.vm->offset("MonitorList", "_head");
  if (list != 0 && head) request.emit({{"count", hotspot::load(list + *head + sizeof(hotspot::Address))}});
}

void take_thread_dump(Request& request) {
  const bool has_commands = request.sources.has(request.java, Source::kCommands);
  request.emit({{"result", has_commands ? request.run_command("Thread.print") : describe_threads(request)}});
}

}  // namespace jfrnative::periodic
