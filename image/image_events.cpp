#include "image/image_events.h"

#include "jdk/jfr_module.h"

namespace jfrnative::image {
namespace {

// More than a thread without a throttle takes between two polls. Beyond it, weights carry over.
constexpr size_t kMostKeptAllocations = 1 << 14;

}  // namespace

ImageEvents::ImageEvents(const host::EventContext& context, ImageHost& host, const ImageThreads& threads)
    : context_(context), host_(host), threads_(threads) {
  context.recorder().event_types().watch(allocation_type_.name(), [this](const EventSettings& settings) {
    throttle_.set(settings.throttle_events, settings.throttle_period_millis);
  });
}

bool ImageEvents::is_long_enough(Timed kind, int64_t start) const {
  const EventType& type = type_of(kind);
  return type.enabled() && context_.now() - start >= type.threshold_ticks();
}

void ImageEvents::on_collection(int64_t id, const char* cause, bool is_complete, int64_t start, HeapSizes before,
                                HeapSizes after) {
  const host::Pause pause{start, context_.now() - start};
  const ThreadState* thread = context_.recorder().threads().current_if_known();
  collections_.write({.id = id,
                      .name = is_complete ? "complete scavenger" : "young generation scavenger",
                      .cause = cause,
                      .is_young = !is_complete,
                      .start = pause.start,
                      .duration = pause.duration,
                      .pauses = {&pause, 1},
                      .thread = thread == nullptr ? 0 : thread->key.load(),
                      .before = {.heap = {before.used, before.committed}},
                      .after = {.heap = {after.used, after.committed}}});
}

bool ImageEvents::on_allocation(JNIEnv* env, CodeFrame top, Key thread, jlong type, int64_t bytes) {
  if (!allocation_type_.enabled()) return true;
  const int64_t ticks = context_.now();
  if (!throttle_.accept(ticks)) return false;
  std::vector<uint64_t> ips;
  if (allocation_type_.wants_stack()) {
    ips.resize(ImageHost::addresses_for(context_.recorder().stacks().depth()));
    ips.resize(host_.walker().walk(env, top, ips));
  }
  const std::lock_guard lock(mutex_);
  if (allocations_.size() == kMostKeptAllocations) return false;
  allocations_.push_back({ticks, thread, type, bytes, std::move(ips)});
  return true;
}

void ImageEvents::write_allocations(jdk::Java java) {
  std::unique_lock lock(mutex_);
  const std::vector<Allocation> kept = std::exchange(allocations_, {});
  lock.unlock();
  for (const Allocation& sample : kept) {
    if (host_.threads().is_excluded(sample.thread)) continue;
    host::in_callback(context_.recorder(), java, [&](jdk::Java) {
      auto* type = java.call_static<jclass>("jfrnative/image/VmEvents", "classAt", "(J)Ljava/lang/Class;", sample.type);
      context_.recorder().emit(allocation_type_,
                               {{"objectClass", host_.classes().class_key(java, type)}, {"weight", sample.weight}},
                               {.start_ticks = sample.ticks,
                                .thread = threads_.constant_of(java, sample.thread),
                                .stack = host_.stack_key(java, sample.ips)});
    });
  }
}

// Calls `emit` with a function that takes the fields.
template <typename Emit>
void ImageEvents::write(Timed kind, jdk::Java java, int64_t start, Emit emit) {
  EventType& type = type_of(kind);
  context_.if_long_enough(type, java.env(), start, [&](jdk::Java, const Occurrence& occurrence) {
    emit([&](std::initializer_list<Field> fields) { context_.recorder().emit(type, fields, occurrence); });
  });
}

void ImageEvents::on_monitor_enter(jdk::Java java, int64_t start, jclass type, Key previous_owner) {
  write(Timed::kMonitorEnter, java, start, [&](auto emit) {
    emit({{"monitorClass", host_.classes().class_key(java, type)},
          {"previousOwner", threads_.constant_of(java, previous_owner)}});
  });
}

void ImageEvents::on_monitor_wait(jdk::Java java, int64_t start, jclass type, Key notifier, int64_t timeout_millis,
                                  bool timed_out) {
  write(Timed::kMonitorWait, java, start, [&](auto emit) {
    const host::Classes::Entry monitor = host_.classes().entry(java, type);
    if (jdk::is_recorders_own_wait(monitor->value.name)) return;
    emit({{"monitorClass", monitor->value.key},
          {"notifier", threads_.constant_of(java, notifier)},
          {"timeout", timeout_millis},
          {"timedOut", timed_out}});
  });
}

void ImageEvents::on_park(jdk::Java java, int64_t start, jclass type, bool is_absolute, int64_t time) {
  write(Timed::kPark, java, start, [&](auto emit) {
    emit({{"parkedClass", host_.classes().class_key(java, type)},
          {is_absolute ? "until" : "timeout", time != 0 ? Value(time) : Value()}});
  });
}

void ImageEvents::on_system_gc(jdk::Java java, int64_t start) {
  write(Timed::kSystemGc, java, start, [](auto emit) { emit({{"invokedConcurrent", false}}); });
}

}  // namespace jfrnative::image
