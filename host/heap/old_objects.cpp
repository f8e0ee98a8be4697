#include "host/heap/old_objects.h"

#include <algorithm>

#include "host/heap/object_constants.h"
#include "host/jvmti_calls.h"

namespace jfrnative::host {
namespace {

constexpr std::chrono::seconds kWaitForOldObjects(1);

int64_t heap_in_use(jdk::Java java) {
  jobject runtime = java.call_static("java/lang/Runtime", "getRuntime", "()Ljava/lang/Runtime;");
  const auto free = java.call<jlong>(runtime, "freeMemory", "()J");
  return std::max<int64_t>(java.call<jlong>(runtime, "totalMemory", "()J") - free, 0);
}

}  // namespace

OldObjects::OldObjects(JavaVM* vm, JavaHost& host, size_t capacity, bool is_hotspot)
    : vm_(vm),
      host_(host),
      recorder_(host.recorder()),
      type_(recorder_.event_type("jdk.OldObjectSample")),
      capacity_(capacity),
      is_hotspot_(is_hotspot) {
  recorder_.event_types().watch(type_.name(), [this](const EventSettings& settings) { turn(settings.enabled); });
}

void OldObjects::turn(bool on) {
  if (std::exchange(is_on_, on) == on) return;
  if (jvmti_ == nullptr) {
    jvmti_ = new_jvmti(vm_);
    jvmtiCapabilities capabilities{};
    capabilities.can_generate_garbage_collection_events = 1;
    jvmti_->AddCapabilities(&capabilities);
    jvmtiEventCallbacks callbacks{};
    callbacks.GarbageCollectionFinish = [](jvmtiEnv* jvmti) {
      auto& self = jvmti_receiver<OldObjects>(jvmti);
      self.last_collection_ = self.recorder_.clock().now();
    };
    set_jvmti_callbacks(jvmti_, callbacks, this);
  }
  jvmti_->SetEventNotificationMode(on ? JVMTI_ENABLE : JVMTI_DISABLE, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, nullptr);
  const std::unique_lock lock(mutex_, kWaitForOldObjects);
  if (!lock) return;
  for (const Followed& followed : followed_) release(followed);
  followed_.clear();
  unspanned_ = 0;
}

Key OldObjects::held(const Type& pool, Key key) {
  return key != 0 && recorder_.constants().use(pool, key, Constants::Hold::kYes) ? key : 0;
}

void OldObjects::release(const Followed& followed) {
  const CoreTypes& core = recorder_.schema().core();
  if (followed.thread != 0) recorder_.constants().release(core.thread, followed.thread);
  if (followed.stack != 0) recorder_.constants().release(core.stack_trace, followed.stack);
}

// The next one takes over its span.
void OldObjects::drop(size_t index) {
  (index + 1 < followed_.size() ? followed_[index + 1].span : unspanned_) += followed_[index].span;
  release(followed_[index]);
  followed_.erase(followed_.begin() + static_cast<ptrdiff_t>(index));
}

void OldObjects::after_collection(jdk::Java java) {
  int64_t span = 0;
  for (Followed& followed : followed_) {
    span += std::exchange(followed.span, 0);
    if (!followed.object.was_collected(java)) {
      followed.span = std::exchange(span, 0);
      continue;
    }
    release(followed);
    followed.object = {};
  }
  unspanned_ += span;
  std::erase_if(followed_, [](const Followed& followed) { return followed.object.get() == nullptr; });
  heap_used_ = heap_in_use(java);
}

void OldObjects::offer(jdk::Java java, jobject object, int64_t size, int64_t weight, int64_t ticks) {
  if (!type_.enabled() || capacity_ == 0) return;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return;
  if (const int64_t last = last_collection_; std::exchange(seen_collection_, last) != last) after_collection(java);
  unspanned_ += weight;
  ThreadState& thread = recorder_.threads().current();
  host_.identify(thread);
  if (thread.excluded) return;
  if (followed_.size() == capacity_) {
    const auto narrowest = std::ranges::min_element(followed_, {}, &Followed::span);
    if (narrowest->span > unspanned_) return;
    drop(narrowest - followed_.begin());
  }
  const CoreTypes& core = recorder_.schema().core();
  const Key stack = type_.wants_stack() ? recorder_.stacks().current(host_, thread, 0) : 0;
  followed_.push_back({jdk::WeakRef(java, object), size, ticks, std::exchange(unspanned_, 0), heap_used_,
                       held(core.thread, thread.key), held(core.stack_trace, stack)});
}

void OldObjects::emit(jdk::Java java, int64_t cutoff_ticks, bool young_ones_too) {
  if (!type_.enabled()) return;
  const IdScope scope(recorder_.threads(), recorder_.threads().current());
  const std::unique_lock lock(mutex_, kWaitForOldObjects);
  if (!lock) return;
  const int64_t now = recorder_.clock().now();
  std::vector<const Followed*> old;
  std::vector<jweak> objects;
  for (const Followed& followed : followed_) {
    if ((followed.ticks > last_collection_ && !young_ones_too) || followed.object.was_collected(java)) continue;
    old.push_back(&followed);
    objects.push_back(followed.object.get());
  }
  if (old.empty()) return;

  const jdk::LocalFrame frame(java);
  ObjectConstants constants(java, jvmti_, host_, is_hotspot_);
  if (cutoff_ticks > 0) constants.find_paths(objects, now + std::min(cutoff_ticks, INT64_MAX - now));
  for (size_t index = 0; index < old.size(); index++) {
    const std::optional<ObjectConstants::Described> described = constants.describe(index, objects[index]);
    if (!described) continue;
    const Followed& followed = *old[index];
    recorder_.emit(type_,
                   {{"stackTrace", followed.stack},
                    {"allocationTime", followed.ticks},
                    {"objectSize", followed.size},
                    {"objectAge", now - followed.ticks},
                    {"lastKnownHeapUsage", followed.heap_used},
                    {"object", described->object},
                    {"arrayElements", described->array_elements},
                    {"root", described->root}},
                   {.start_ticks = now, .thread = followed.thread, .stack = followed.stack});
  }
}

}  // namespace jfrnative::host
