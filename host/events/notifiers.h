#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "host/events/rebound_native.h"
#include "host/jvmti.h"

namespace jfrnative::host {

// Finds out who ends a wait, on HotSpot: a thread that is waiting before a call of notify, and no longer after it, was
// woken by that call. Code from the C2 compiler notifies without the native, so it is not seen. Thread-safe.
class Notifiers {
 public:
  // Is in the queue of its object for as long as it lives. Drop it with no lock held.
  struct Waiter {
    jdk::GlobalRef thread;
    std::atomic<Key> notifier = 0;
  };

  explicit Notifiers(const EventContext& context);

  // Null turns it off.
  void turn(jdk::Java java, jvmtiEnv* jvmti);
  // On a thread that is about to wait. Null if we are off.
  std::shared_ptr<Waiter> enqueue(jdk::Java java, jthread thread, jobject object);

 private:
  using GetLong = jlong(JNICALL*)(JNIEnv*, jobject unsafe, jobject object, jlong offset);
  using Waiters = std::vector<std::shared_ptr<Waiter>>;

  template <bool kAll>
  static void JNICALL notify(JNIEnv* env, jobject object);
  bool has_monitor(JNIEnv* env, jobject object) const;
  Waiters first_waiters(jobject object, size_t most);
  bool is_waiting(const Waiter& waiter) const;
  jint identity(jobject object) const;

  const EventContext& context_;
  std::atomic<GetLong> get_long_ = nullptr;
  std::atomic<jvmtiEnv*> jvmti_ = nullptr;
  ReboundNative notify_;
  ReboundNative notify_all_;

  std::mutex mutex_;  // nothing calls the VM under it
  HashMap<uint64_t, std::list<std::weak_ptr<Waiter>>> queues_;
};

}  // namespace jfrnative::host
