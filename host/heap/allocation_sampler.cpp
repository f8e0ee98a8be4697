#include "host/heap/allocation_sampler.h"

#include <algorithm>

#include "host/callback.h"
#include "host/jvmti_calls.h"

namespace jfrnative::host {
namespace {

// What we ask of the VM when no throttle asks for fewer.
constexpr double kMostAllocationSamplesPerSecond = 2000;
constexpr double kOldObjectSamplesPerSecond = 100;
constexpr jint kIntervalOfJvmti = 512 << 10;

jvmtiCapabilities allocation_capability() {
  jvmtiCapabilities capabilities{};
  capabilities.can_generate_sampled_object_alloc_events = 1;
  return capabilities;
}

// size / (1 - exp(-size / interval)) within 2%, by its series, since exp would need libm.
int64_t size_over_probability(int64_t size, int64_t interval) {
  if (size > 4 * interval) return size;
  const int64_t square = size * size / interval;
  return interval + size / 2 + square / 12 - square * square / interval / 900;
}

}  // namespace

AllocationSampler::AllocationSampler(JavaVM* vm, JavaHost& host, const hotspot::VmStructs* structs,
                                     OldObjects& old_objects)
    : vm_(vm), host_(host), recorder_(host.recorder()), structs_(structs), old_objects_(old_objects) {
  EventTypes& types = recorder_.event_types();
  types.watch(sample_type_.name(), [this](const EventSettings& settings) {
    throttle_.set(settings.throttle_events, settings.throttle_period_millis);
    set_use(kSample, settings.enabled);
  });
  types.watch(tlab_type_.name(), [this](const EventSettings& settings) { set_use(kTlab, settings.enabled); });
  types.watch(outside_type_.name(), [this](const EventSettings& settings) { set_use(kOutsideTlab, settings.enabled); });
  types.watch("jdk.OldObjectSample", [this](const EventSettings& settings) { set_use(kOldObject, settings.enabled); });
}

void AllocationSampler::set_use(Use use, bool enabled) {
  const unsigned before = enabled ? uses_.fetch_or(use) : uses_.fetch_and(~use);
  if ((before == 0) == (uses_ == 0)) return;
  const jdk::Java java = jdk::Java::of_current_thread(vm_).value();
  try {
    enabled ? turn_on(java) : turn_off();
  } catch (const std::exception& failure) {
    unavailable_("no allocation or old object is recorded: {}", java.describe(failure));
  }
}

void AllocationSampler::turn_on(jdk::Java java) {
  if (jvmti_ == nullptr) {
    jvmti_ = new_jvmti(vm_);
    const jdk::LocalFrame frame(java);
    if (structs_ != nullptr) layout_ = ThreadLayout::find(*structs_, java);
  }
  const jvmtiCapabilities capabilities = allocation_capability();
  if (jvmti_->AddCapabilities(&capabilities) != JVMTI_ERROR_NONE) {
    // Unlike HotSpot, where another agent must have taken them, some VMs have no such samples. That is no fault.
    if (structs_ == nullptr) return;
    throw Error("another agent is using JVMTI's allocation samples");
  }
  jvmtiEventCallbacks callbacks{};
  callbacks.SampledObjectAlloc = [](jvmtiEnv* jvmti, JNIEnv* env, jthread, jobject object, jclass type, jlong size) {
    auto& self = jvmti_receiver<AllocationSampler>(jvmti);
    in_callback(self.recorder_, env, [&](jdk::Java calling) { self.on_sample(calling, object, type, size); });
  };
  set_jvmti_callbacks(jvmti_, callbacks, this);
  stretch_++;
  interval_.restart(recorder_.clock().now());
  jvmti_->SetHeapSamplingInterval(interval_.bytes());
  check_jvmti(jvmti_, jvmti_->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, nullptr),
              "enable JVMTI's allocation samples");
}

void AllocationSampler::turn_off() {
  const jvmtiCapabilities capabilities = allocation_capability();
  jvmti_->SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, nullptr);
  jvmti_->SetHeapSamplingInterval(kIntervalOfJvmti);
  jvmti_->RelinquishCapabilities(&capabilities);
}

double AllocationSampler::wanted_per_second() const {
  const unsigned uses = uses_.load(std::memory_order_relaxed);
  if ((uses & (kTlab | kOutsideTlab)) != 0) return kMostAllocationSamplesPerSecond;
  const double for_samples = (uses & kSample) != 0 ? throttle_.events_per_second() : 0;
  return std::clamp(for_samples, kOldObjectSamplesPerSecond, kMostAllocationSamplesPerSecond);
}

// The bytes that a sample stands for: by the VM's count since the thread's last one, or else by its probability.
int64_t AllocationSampler::weigh(jdk::Java java, int64_t size) {
  const int64_t interval = interval_.bytes();
  const int64_t estimate = size_over_probability(size, interval);
  const uint64_t counted = layout_ ? layout_->allocated_bytes(java.env()) : 0;
  const uint64_t stretch = stretch_.load(std::memory_order_relaxed);
  // The count goes back if the thread has left the VM and joined it again, or if a collection has disturbed a reading.
  if (account_.stretch != stretch || counted < account_.counted) {
    account_ = {.stretch = stretch, .counted = counted};
    // The estimate makes up for what the thread will allocate after its last sample.
    return estimate + std::clamp<int64_t>(static_cast<int64_t>(counted) - size, 0, interval);
  }
  if (!layout_) return estimate;
  return std::max(static_cast<int64_t>(counted - std::exchange(account_.counted, counted)), size);
}

void AllocationSampler::on_sample(jdk::Java java, jobject object, jclass type, int64_t size) {
  const int64_t ticks = recorder_.clock().now();
  const int64_t weight = weigh(java, size);
  if (sample_type_.enabled()) account_.for_sample += weight;
  if (tlab_type_.enabled()) account_.for_tlab += weight;
  write(java, type, size, ticks);
  old_objects_.offer(java, object, size, weight, ticks);
  if (interval_.count(ticks, weight, wanted_per_second())) jvmti_->SetHeapSamplingInterval(interval_.bytes());
}

void AllocationSampler::write(jdk::Java java, jclass type, int64_t size, int64_t ticks) {
  // Readers take an object outside a TLAB to stand for itself alone, which is true of one too large to be missed.
  const bool is_outside = size >= interval_.bytes();
  if (is_outside) account_.for_tlab = std::max<int64_t>(account_.for_tlab - size, 0);
  EventType& tlab_kin = is_outside ? outside_type_ : tlab_type_;
  const bool is_sample = sample_type_.enabled() && throttle_.accept(ticks);
  if (!is_sample && !tlab_kin.enabled()) return;

  const Key key = host_.classes().class_key(java, type);
  if (is_sample) {
    const int64_t weight = std::max(std::exchange(account_.for_sample, 0), size);
    recorder_.emit(sample_type_, {{"objectClass", key}, {"weight", weight}}, {.start_ticks = ticks});
  }
  const int64_t tlab_size = is_outside ? 0 : std::max(std::exchange(account_.for_tlab, 0), size);
  recorder_.emit(tlab_kin, {{"objectClass", key}, {"allocationSize", size}, {"tlabSize", tlab_size}},
                 {.start_ticks = ticks});
}

}  // namespace jfrnative::host
