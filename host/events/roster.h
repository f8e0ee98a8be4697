#pragma once

#include <memory>
#include <mutex>

#include "host/events/context.h"
#include "hotspot/monitors.h"

namespace jfrnative::host {

// The platform threads that have started and not ended, for events that name a thread other than their own.
// Thread-safe. A thread leaves under the lock before the VM frees it, so under the lock its memory may be read.
class Roster {
 public:
  explicit Roster(const EventContext& context) : context_(context) {}

  // On the thread itself.
  void add(jdk::Java java, jobject thread);
  void remove(Key key);

  // While anyone has asked for it, each thread has its constant. It cannot be made later: the thread may have ended,
  // and then Java has forgotten its group. Needs an IdScope.
  void keep_constants(jdk::Java java, bool keep);

  // HotSpot's JavaThread, or 0.
  hotspot::Address vm_thread(JNIEnv* env) const {
    const hotspot::Address offset = env_offset_.load(std::memory_order_relaxed);
    return offset == 0 ? 0 : reinterpret_cast<hotspot::Address>(env) - offset;
  }
  // 0 if it is none of these.
  Key find_owner(const hotspot::Monitors& monitors, const hotspot::Monitors::Owner& owner) const;

 private:
  struct Member {
    jdk::WeakRef thread;
    hotspot::Address vm_thread;
    bool holds_constant = false;
  };

  void hold_constant(jdk::Java java, Key key, jobject thread);
  void release_constant(Key key, Member& member);

  const EventContext& context_;
  std::atomic<hotspot::Address> env_offset_ = 0;
  std::atomic<int> keepers_ = 0;

  mutable std::mutex mutex_;
  HashMap<Key, std::shared_ptr<Member>> members_;
  HashMap<hotspot::Address, Key> by_vm_thread_;
};

}  // namespace jfrnative::host
