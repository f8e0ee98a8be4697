#include "host/sampling/hotspot_threads.h"

#include <unistd.h>

#include "host/sampling/signal_stacks.h"

namespace jfrnative::host {

// A Pointer may hold the last reference to a Java object, so each is dropped after the lock is released.

void HotSpotThreads::begin() {
  const std::lock_guard lock(mutex_);
  phase_ = Phase::kAdopting;
}

void HotSpotThreads::adopt(jdk::Java java, std::span<const jobject> threads) {
  for (jobject object : threads) {
    const Pointer thread(new Thread{keys_.id_of(java, object), nullptr, jdk::GlobalRef(java, object)});
    thread->env = layout_.env_of(java, object);
    if (thread->env == nullptr || !add(thread)) continue;
    keys_.learn_os_id(thread->key, thread->os_id);
    doubtful_.push_back(thread);
  }
  constexpr int kRoundsOfDoubt = 1000;
  rounds_of_doubt_ = kRoundsOfDoubt;
  const std::lock_guard lock(mutex_);
  phase_ = Phase::kOn;
  ended_while_adopting_.clear();
}

// An adopted thread may have been past its last event already. It then ends within moments, and does not tell us.
void HotSpotThreads::drop_unnoticed_ends(jdk::Java java) {
  std::erase_if(doubtful_, [&](const Pointer& thread) {
    if (layout_.env_of(java, thread->object.get()) != nullptr) return false;
    if (find(thread->os_id) == thread) remove(thread->os_id);
    return true;
  });
  if (rounds_of_doubt_ > 0 && --rounds_of_doubt_ == 0) doubtful_.clear();
}

void HotSpotThreads::clear() {
  set_timers(0, 0);
  doubtful_.clear();
  HashMap<uint64_t, Pointer> dropped;
  const std::lock_guard lock(mutex_);
  phase_ = Phase::kOff;
  dropped.swap(by_os_id_);
}

bool HotSpotThreads::add(const Pointer& thread) {
  const std::lock_guard lock(mutex_);
  if (phase_ == Phase::kOff || ended_while_adopting_.contains(thread->key)) return false;
  thread->os_id = layout_.os_id(thread->env);
  if (!by_os_id_.try_emplace(thread->os_id, thread).second) return false;
  start_timer(*thread);
  return true;
}

HotSpotThreads::Pointer HotSpotThreads::remove(pid_t os_id) {
  const std::lock_guard lock(mutex_);
  const auto found = by_os_id_.find(os_id);
  if (found == by_os_id_.end()) return nullptr;
  Pointer thread = found->second;
  by_os_id_.erase(found);
  thread->timer.reset();
  return thread;
}

void HotSpotThreads::on_start(jdk::Java java, jobject thread) noexcept {
  SignalStacks::set_own_env(java.env());
  try {
    add(Pointer(new Thread{keys_.id_of(java, thread), java.env(), jdk::GlobalRef(java, thread)}));
  } catch (const std::exception&) {
    java->ExceptionClear();  // Memory is short, and the thread goes without samples.
  }
}

void HotSpotThreads::on_end(jdk::Java java, jobject thread) noexcept {
  SignalStacks::set_own_env(nullptr);
  try {
    const Key key = keys_.id_of(java, thread);
    const std::lock_guard lock(mutex_);
    if (phase_ == Phase::kAdopting) ended_while_adopting_.insert(key);
  } catch (const std::exception&) {
    java->ExceptionClear();  // Memory is short. If it is adopted, drop_unnoticed_ends() finds it.
  }
  remove(gettid());
}

bool HotSpotThreads::state_suits(JNIEnv* env, SampleKind kind) const {
  return kind == SampleKind::kNative ? layout_.runs_native(env) : layout_.runs_java(env);
}

std::vector<HotSpotThreads::Pointer> HotSpotThreads::list(jdk::Java java, SampleKind kind) {
  drop_unnoticed_ends(java);
  std::vector<Pointer> fit;
  const std::lock_guard lock(mutex_);
  for (const auto& [os_id, thread] : by_os_id_) {
    if (!thread->is_ours && state_suits(thread->env, kind)) fit.push_back(thread);
  }
  return fit;
}

bool HotSpotThreads::is_fit(const Thread& thread, SampleKind kind) const {
  const std::lock_guard lock(mutex_);
  const auto found = by_os_id_.find(thread.os_id);
  return found != by_os_id_.end() && found->second.get() == &thread && state_suits(thread.env, kind);
}

HotSpotThreads::Pointer HotSpotThreads::find(pid_t os_id) const {
  const std::lock_guard lock(mutex_);
  const auto found = by_os_id_.find(os_id);
  return found == by_os_id_.end() ? nullptr : found->second;
}

void HotSpotThreads::set_timers(int64_t period_nanos, int signal) {
  const std::lock_guard lock(mutex_);
  if (period_nanos == timer_period_ && signal == timer_signal_) return;
  timer_period_ = period_nanos;
  timer_signal_ = signal;
  for (const auto& [os_id, thread] : by_os_id_) start_timer(*thread);
}

void HotSpotThreads::start_timer(Thread& thread) const {
  thread.timer.reset();
  if (timer_period_ == 0 || timer_signal_ == 0) return;
  thread.timer = std::make_unique<CpuTimer>(thread.os_id, timer_period_, timer_signal_,
                                            SignalStacks::request(thread.env, SampleKind::kCpuTime));
}

}  // namespace jfrnative::host
