#include "periodic/sampling/thread_sampler.h"

#include <sched.h>

#include <algorithm>
#include <chrono>

#include "jdk/java_thread.h"

namespace jfrnative::periodic {
namespace {

using host::SampleKind;

// HotSpot's numbers, which readers assume when they turn counts into time.
constexpr size_t kJavaThreadsPerPeriod = 5;
constexpr size_t kNativeThreadsPerPeriod = 1;
// How often we go on to the next threads, if some turn out to have nothing to sample.
constexpr int kTriesPerPeriod = 4;

constexpr int64_t kSamplerMillisecond = 1'000'000;
constexpr int64_t kCollectInterval = 10 * kSamplerMillisecond;
// A year is as good as never, and can be added to the clock.
constexpr int64_t kSamplerNever = std::chrono::nanoseconds(std::chrono::years(1)).count();

constexpr const char* kLockSupport = "java/util/concurrent/locks/LockSupport";

// A rate is that of the whole process when all its CPUs are busy.
int64_t period_of(const EventSettings& settings) {
  if (!settings.enabled) return 0;
  auto period = static_cast<double>(settings.sampling_period_nanos);
  if (settings.samples_per_second > 0) {
    cpu_set_t cpus;
    period = (sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1) * 1e9 / settings.samples_per_second;
  }
  return period <= 0 ? 0 : static_cast<int64_t>(std::clamp<double>(period, 1, kSamplerNever));
}

}  // namespace

ThreadSampler::ThreadSampler(JavaVM* vm, host::JavaHost& host, const std::atomic<bool>& allowed, MakeSource make_source)
    : vm_(vm),
      host_(host),
      recorder_(host.recorder()),
      allowed_(allowed),
      make_source_(std::move(make_source)),
      beats_{{{SampleKind::kJava, recorder_.event_type("jdk.ExecutionSample"), kJavaThreadsPerPeriod},
              {SampleKind::kNative, recorder_.event_type("jdk.NativeMethodSample"), kNativeThreadsPerPeriod},
              {SampleKind::kCpuTime, recorder_.event_type("jdk.CPUTimeSample"), 0}}},
      lost_type_(recorder_.event_type("jdk.CPUTimeSamplesLost")) {
  for (Beat& beat : beats_) {
    recorder_.event_types().watch(beat.type.name(),
                                  [this, &beat](const EventSettings& settings) { on_settings(beat, settings); });
  }
}

void ThreadSampler::on_settings(Beat& beat, const EventSettings& settings) {
  const int64_t period = period_of(settings);
  if (beat.wanted_period.exchange(period) == period) return;
  const jdk::Java java = jdk::Java::of_current_thread(vm_).value();
  try {
    const jdk::LocalFrame frame(java);
    if (thread_.get() != nullptr) {
      java.call_static<void>(kLockSupport, "unpark", "(Ljava/lang/Thread;)V", thread_.get());
    } else if (allowed_) {
      thread_ = {java, jdk::start_java_thread(java, "JFR Thread Sampler", [this](jdk::Java own) { run(own); })};
    }
  } catch (const std::exception& failure) {
    failure_("cannot start sampling threads: {}", java.describe(failure));
  }
}

void ThreadSampler::run(jdk::Java java) {
  host_.threads().set_excluded(host_.threads().id_of(java, host_.threads().current(java)), true);
  source_ = make_source_(java);
  if (!source_) return;
  // It sleeps in Java, because a VM that exits waits a while for threads in native code.
  jclass lock_support = java.find_class(kLockSupport);
  jmethodID park = java.static_method(lock_support, "parkNanos", "(J)V");
  jclass thread = java.find_class("java/lang/Thread");
  jmethodID clear_interrupt = java.static_method(thread, "interrupted", "()Z");
  for (;;) {
    int64_t due = recorder_.clock().now() + kCollectInterval;
    try {
      due = step(java);
    } catch (const std::exception& failure) {
      failure_("cannot sample threads just now: {}", java.describe(failure));
    }
    java.call_static<void>(lock_support, park, jlong{due - recorder_.clock().now()});
    java.call_static<bool>(thread, clear_interrupt);
  }
}

int64_t ThreadSampler::step(jdk::Java java) {
  const jdk::LocalFrame frame(java);
  const IdScope scope(recorder_.threads(), recorder_.threads().current());
  const int64_t now = recorder_.clock().now();
  follow_settings(java, now);
  int64_t next = now + kSamplerNever;
  if (!is_open_) return next;
  if (const size_t lost = source_->collect(java, sink_)) {
    recorder_.emit(lost_type_, {{"lostSamples", lost}}, {.thread = 0});
  }
  for (Beat& beat : beats_) {
    if (beat.period == 0) continue;
    const int64_t interval = beat.kind == SampleKind::kCpuTime ? kCollectInterval : beat.period;
    if (now >= beat.due) {
      // Periods that were missed are not made up for.
      beat.due += ((now - beat.due) / interval + 1) * interval;
      if (beat.kind != SampleKind::kCpuTime) take_turns(java, beat);
    }
    next = std::min(next, beat.due);
  }
  return next;
}

void ThreadSampler::follow_settings(jdk::Java java, int64_t now) {
  const bool wanted = std::ranges::any_of(beats_, [](const Beat& beat) { return beat.wanted_period != 0; });
  if (wanted != is_open_) {
    is_open_ = wanted;
    wanted ? source_->open(java) : source_->close(java);
  }
  for (Beat& beat : beats_) {
    const int64_t period = is_open_ ? beat.wanted_period.load() : 0;
    if (std::exchange(beat.period, period) == period) continue;
    // On multiples of the period, so that the kinds share their wake-ups.
    beat.due = period == 0 || beat.kind == SampleKind::kCpuTime ? now : (now / period + 1) * period;
    if (beat.kind == SampleKind::kCpuTime && !source_->set_cpu_period(period)) {
      no_cpu_time_("jdk.CPUTimeSample needs a VM of the HotSpot family and a free signal; use jdk.ExecutionSample");
    }
  }
}

void ThreadSampler::take_turns(jdk::Java java, Beat& beat) {
  if (!allowed_) return;
  std::vector<Key> threads = source_->list(java, beat.kind);
  std::erase_if(threads, [&](Key thread) { return host_.threads().is_excluded(thread); });
  std::ranges::sort(threads);
  std::ranges::rotate(threads, std::ranges::upper_bound(threads, beat.last_thread));
  std::span<const Key> waiting(threads);
  size_t missing = beat.threads_per_period;
  for (int tries = 0; tries < kTriesPerPeriod && missing > 0 && !waiting.empty(); tries++) {
    const std::span<const Key> turn = waiting.first(std::min(missing, waiting.size()));
    waiting = waiting.subspan(turn.size());
    beat.last_thread = turn.back();
    missing -= source_->sample(java, beat.kind, turn, sink_);
  }
}

void ThreadSampler::write(const host::Sample& sample) {
  if (host_.threads().is_excluded(sample.thread)) return;
  const Beat& beat = beat_of(sample.kind);
  // Given as fields, the thread and the stack are written whatever the setting stackTrace says, as in HotSpot.
  recorder_.emit(beat.type,
                 {{"sampledThread", sample.thread},
                  {"stackTrace", sample.stack},
                  {"state", "STATE_RUNNABLE"},
                  {"failed", sample.stack == 0},
                  {"samplingPeriod", beat.period * sample.periods},
                  {"biased", sample.stack != 0 && sample.at_safepoint}},
                 {.start_ticks = sample.ticks, .thread = sample.thread, .stack = sample.stack});
}

}  // namespace jfrnative::periodic
