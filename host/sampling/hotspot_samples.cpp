#include "host/sampling/hotspot_samples.h"

#include <algorithm>

#include "host/jvmti_calls.h"
#include "host/sampling/jvmti_stacks.h"
#include "hotspot/vm_facts.h"

namespace jfrnative::host {
namespace {

using namespace std::chrono_literals;

// After so long, we take it that the thread blocks the signal.
constexpr int64_t kDeafAfterTicks = std::chrono::nanoseconds(500ms).count();
// After so long, a thread's stack says too little about where the signal found it.
constexpr int64_t kStaleAfterTicks = std::chrono::nanoseconds(25ms).count();

// AsyncGetCallTrace cannot make a method's id, so they are made ahead.
void make_method_ids(jvmtiEnv* jvmti, jclass type) {
  jint count = 0;
  JvmtiMemory<jmethodID> methods(jvmti);
  jvmti->GetClassMethods(type, &count, methods.out());
}

// Drops a carrier's frames from under those of its virtual thread. Returns whether some of the latter's are missing:
// a virtual thread that resumes leaves its outer frames in the heap, where AsyncGetCallTrace does not look.
bool cut_at_virtual_thread(std::vector<Frame>& frames) {
  const auto is = [](const Frame& frame, std::string_view name) {
    return frame.method->name == name && frame.method->class_name == "jdk/internal/vm/Continuation";
  };
  const auto entry = std::ranges::find_if(frames, [&](const Frame& frame) { return is(frame, "enterSpecial"); });
  if (entry == frames.end()) return false;
  frames.erase(entry, frames.end());
  return frames.empty() || !is(frames.back(), "enter");
}

}  // namespace

HotSpotSamples::HotSpotSamples(jvmtiEnv* jvmti, JvmtiHost& host, const ThreadLayout& layout, SignalStacks::Walk walk,
                               bool* precise_code)
    : jvmti_(jvmti),
      host_(host),
      layout_(layout),
      signals_(walk, host.recorder(), [this](JNIEnv* env) { return layout_.runs_java(env); }),
      precise_code_(precise_code != nullptr && !*precise_code ? precise_code : nullptr),
      is_zero_(hotspot::is_zero_vm(jvmti)) {
  jvmtiEventCallbacks callbacks{};
  callbacks.ThreadStart = [](jvmtiEnv* own, JNIEnv* env, jthread thread) {
    jvmti_receiver<HotSpotSamples>(own).threads_.on_start(env, thread);
  };
  callbacks.ThreadEnd = [](jvmtiEnv* own, JNIEnv* env, jthread thread) {
    jvmti_receiver<HotSpotSamples>(own).threads_.on_end(env, thread);
  };
  // AsyncGetCallTrace refuses to work unless somebody listens to this.
  callbacks.ClassLoad = [](jvmtiEnv*, JNIEnv*, jthread, jclass) {};
  callbacks.ClassPrepare = [](jvmtiEnv* own, JNIEnv*, jthread, jclass type) { make_method_ids(own, type); };
  set_jvmti_callbacks(jvmti, callbacks, this);
}

void HotSpotSamples::set_events(jvmtiEventMode mode) {
  for (const jvmtiEvent event :
       {JVMTI_EVENT_THREAD_END, JVMTI_EVENT_THREAD_START, JVMTI_EVENT_CLASS_LOAD, JVMTI_EVENT_CLASS_PREPARE}) {
    jvmti_->SetEventNotificationMode(mode, event, nullptr);
  }
  if (precise_code_ != nullptr) *precise_code_ = mode == JVMTI_ENABLE;
}

void HotSpotSamples::open(jdk::Java java) {
  threads_.begin();
  set_events(JVMTI_ENABLE);
  threads_.adopt(java, all_threads(java, jvmti_));
  for (jclass type : loaded_classes(java, jvmti_)) make_method_ids(jvmti_, type);
}

void HotSpotSamples::close(jdk::Java /*java*/) {
  cpu_period_ = 0;
  listed_.clear();
  threads_.clear();
  set_events(JVMTI_DISABLE);
  signals_.drain([](const SignalStacks::Answer&) {});
}

std::vector<Key> HotSpotSamples::list(jdk::Java java, SampleKind kind) {
  listed_.clear();
  std::vector<Key> keys;
  for (const HotSpotThreads::Pointer& thread : threads_.list(java, kind)) {
    listed_[keys.emplace_back(thread->key)] = thread;
  }
  return keys;
}

size_t HotSpotSamples::sample(jdk::Java java, SampleKind kind, std::span<const Key> threads, const SampleSink& sink) {
  if (kind == SampleKind::kJava) return sample_by_signal(java, threads, sink);
  return std::ranges::count_if(threads,
                               [&](Key key) { return sample_at_safepoint(java, kind, *listed_.at(key), sink); });
}

// The virtual thread that it carries, or else itself.
jobject HotSpotSamples::runner(jdk::Java java, Thread& thread) const {
  jobject mounted = mounted_.get(java).on(java, thread.object.get());
  const Key key = host_.threads().id_of(java, mounted);
  if (std::exchange(thread.carried, key) != key) thread.carried_since = host_.recorder().clock().now();
  return mounted != nullptr ? mounted : thread.object.get();
}

size_t HotSpotSamples::sample_by_signal(jdk::Java java, std::span<const Key> threads, const SampleSink& sink) {
  signals_.claim_signal();
  const int64_t now = host_.recorder().clock().now();
  size_t taken = 0;
  size_t asked = 0;
  for (const Key key : threads) {
    Thread& thread = *listed_.at(key);
    const jdk::LocalFrame frame(java);
    runner(java, thread);
    if (!threads_.is_fit(thread, SampleKind::kJava)) continue;
    if (thread.asked_at == 0 && signals_.ask(thread.os_id, thread.env)) {
      thread.asked_at = now;
      asked++;
    } else if (thread.asked_at == 0 || now - thread.asked_at > kDeafAfterTicks) {
      taken += sample_at_safepoint(java, SampleKind::kJava, thread, sink) ? 1 : 0;
    }
  }
  signals_.await_answers(asked);
  drain(java, sink);
  return taken + asked;
}

bool HotSpotSamples::sample_at_safepoint(jdk::Java java, SampleKind kind, Thread& thread, const SampleSink& sink) {
  const jdk::LocalFrame frame(java);
  jobject running = runner(java, thread);
  const std::vector<Frame> frames = frames_at_safepoint(java, jvmti_, host_, running, kind);
  if (frames.empty() || (kind == SampleKind::kNative && !threads_.is_fit(thread, kind))) return false;
  return give(java, {kind, host_.recorder().clock().now()}, thread, running, frames, sink);
}

bool HotSpotSamples::set_cpu_period(int64_t nanos) {
  cpu_period_ = nanos;
  const int signal = nanos == 0 ? 0 : signals_.claim_signal();
  threads_.set_timers(nanos, signal);
  return nanos == 0 || signal != 0;
}

size_t HotSpotSamples::collect(jdk::Java java, const SampleSink& sink) {
  if (cpu_period_ != 0) set_cpu_period(cpu_period_);  // the signal may have changed hands
  drain(java, sink);
  return signals_.take_lost();
}

void HotSpotSamples::drain(jdk::Java java, const SampleSink& sink) {
  signals_.drain([&](const SignalStacks::Answer& answer) { take_answer(java, answer, sink); });
}

void HotSpotSamples::take_answer(jdk::Java java, const SignalStacks::Answer& answer, const SampleSink& sink) {
  const HotSpotThreads::Pointer thread = threads_.find(answer.os_id);
  if (!thread) return;
  if (answer.kind == SampleKind::kJava) thread->asked_at = 0;
  if (!answer.was_fit || thread->is_ours) return;
  const jdk::LocalFrame frame(java);
  jobject running = runner(java, *thread);
  // If it has changed virtual threads, we cannot tell whose frames these are, but they did run on the carrier.
  const bool is_same_runner = thread->carried_since <= answer.ticks;
  std::vector<Frame> frames = resolve(java, answer.frames);
  const bool lacks_frames = cut_at_virtual_thread(frames);
  Sample sample{.kind = answer.kind, .ticks = answer.ticks, .at_safepoint = false, .periods = answer.periods};
  const bool is_fresh = host_.recorder().clock().now() - answer.ticks < kStaleAfterTicks;
  if ((frames.empty() || lacks_frames) && is_same_runner && is_fresh) {
    std::vector<Frame> later = frames_at_safepoint(java, jvmti_, host_, running, answer.kind);
    sample.at_safepoint = !later.empty();
    if (sample.at_safepoint) frames = std::move(later);
  }
  if (frames.empty() && answer.kind != SampleKind::kCpuTime) return;
  if (lacks_frames && !sample.at_safepoint) sample.stack = host_.recorder().stacks().intern(frames, true);
  give(java, sample, *thread, is_same_runner ? running : thread->object.get(), frames, sink);
}

std::vector<Frame> HotSpotSamples::resolve(jdk::Java java, std::span<const SignalStacks::CallFrame> found) {
  std::vector<RawFrame> raw;
  raw.reserve(found.size());
  for (const SignalStacks::CallFrame& frame : found) {
    if (frame.method == nullptr) return {};
    raw.push_back({frame.method, frame.bytecode_index, host_.frame_type()});
  }
  std::vector<Frame> frames;
  host_.methods().resolve(java, raw, frames);
  if (frames.size() < raw.size()) return {};
  // Zero keeps its place in the running method in a register, and stores it only when it makes a call.
  if (is_zero_ && !frames.empty()) frames.front() = {frames.front().method, -1, 0, frames.front().type};
  return frames;
}

bool HotSpotSamples::give(jdk::Java java, Sample sample, Thread& thread, jobject runner, std::span<const Frame> frames,
                          const SampleSink& sink) {
  thread.is_ours = is_recorder_thread(frames);
  if (thread.is_ours) return false;
  sample.thread = host_.threads().key(java, runner);
  if (sample.stack == 0) sample.stack = host_.recorder().stacks().intern(frames);
  sink(sample);
  return true;
}

}  // namespace jfrnative::host
