#include "host/events/notifiers.h"

namespace jfrnative::host {
namespace {

using jdk::Java;

// In an object's first word.
constexpr jlong kLockBits = 3;
constexpr jlong kHasMonitor = 2;
// Threads that were notified stay in a queue until they run. We look past so many for the one that notify() will wake.
constexpr size_t kWaitersSearched = 16;

}  // namespace

Notifiers::Notifiers(const EventContext& context)
    : context_(context),
      notify_(context, {"java/lang/Object", "notify", "()V", "JVM_MonitorNotify"}, notify<false>),
      notify_all_(context, {"java/lang/Object", "notifyAll", "()V", "JVM_MonitorNotifyAll"}, notify<true>) {
  native_owner<Notifiers> = this;
}

void Notifiers::turn(Java java, jvmtiEnv* jvmti) {
  if (context_.structs == nullptr) return;
  if (jvmti != nullptr) {
    jmethodID get_long = java.method(java.find_class("jdk/internal/misc/Unsafe"), "getLong", "(Ljava/lang/Object;J)J");
    get_long_ = reinterpret_cast<GetLong>(bound_function(context_, get_long));
    if (get_long_ == nullptr) return;
    jvmti_ = jvmti;
  }
  notify_.turn(java, jvmti != nullptr);
  notify_all_.turn(java, jvmti != nullptr);
}

jint Notifiers::identity(jobject object) const {
  jint hash = 0;
  jvmti_.load()->GetObjectHashCode(object, &hash);
  return hash;
}

bool Notifiers::is_waiting(const Waiter& waiter) const {
  jint state = 0;
  jvmti_.load()->GetThreadState(waiter.thread.get(), &state);
  return (state & JVMTI_THREAD_STATE_IN_OBJECT_WAIT) != 0;
}

std::shared_ptr<Notifiers::Waiter> Notifiers::enqueue(Java java, jthread thread, jobject object) {
  if (jvmti_ == nullptr) return nullptr;
  const uint64_t key = identity(object);
  std::list<std::weak_ptr<Waiter>> place(1);
  auto fresh = std::make_unique<Waiter>(jdk::GlobalRef(java, thread));
  const auto position = place.begin();
  const auto dequeue = [this, key, position](Waiter* gone) {
    const std::unique_ptr<Waiter> dropped_after_the_lock(gone);
    const std::lock_guard lock(mutex_);
    auto& own = queues_[key];
    own.erase(position);
    if (own.empty()) queues_.erase(key);
  };
  std::unique_lock lock(mutex_);
  auto& queue = queues_[key];
  queue.splice(queue.end(), place);
  lock.unlock();
  std::shared_ptr<Waiter> waiter(fresh.release(), dequeue);
  lock.lock();
  *position = waiter;
  return waiter;
}

// Unsafe's native does not look at its receiver, and calling it directly is several times quicker than through Java.
bool Notifiers::has_monitor(JNIEnv* env, jobject object) const {
  return (get_long_.load()(env, nullptr, object, 0) & kLockBits) == kHasMonitor;
}

Notifiers::Waiters Notifiers::first_waiters(jobject object, size_t most) {
  const uint64_t key = identity(object);
  Waiters waiters;
  const std::lock_guard lock(mutex_);
  const auto queue = queues_.find(key);
  if (queue == queues_.end()) return waiters;
  waiters.reserve(std::min(most, queue->second.size()));
  for (auto next = queue->second.begin(); next != queue->second.end() && waiters.size() < most; ++next) {
    if (std::shared_ptr<Waiter> waiter = next->lock()) waiters.push_back(std::move(waiter));
  }
  return waiters;
}

template <bool kAll>
void Notifiers::notify(JNIEnv* env, jobject object) {
  Notifiers& self = *native_owner<Notifiers>;
  const ReboundNative& native = kAll ? self.notify_all_ : self.notify_;
  // Nobody waits on an object without a monitor, and asking for its hash could give it one.
  if (!self.has_monitor(env, object)) return native.call_original(env, object);
  Waiters candidates;
  Key notifier = 0;
  in_callback(self.context_.recorder(), env, [&](Java java) {
    for (auto& waiter : self.first_waiters(object, kAll ? SIZE_MAX : kWaitersSearched)) {
      if (waiter->notifier != 0 || !self.is_waiting(*waiter)) continue;
      candidates.push_back(std::move(waiter));
      if (!kAll) break;  // HotSpot wakes the one that has waited longest
    }
    JavaThreads& threads = self.context_.host.threads();
    if (!candidates.empty()) notifier = threads.id_of(java, threads.current(java));
  });
  native.call_original(env, object);
  for (const auto& waiter : candidates) {
    if (!self.is_waiting(*waiter)) waiter->notifier = notifier;
  }
}

}  // namespace jfrnative::host
