#include "hotspot/monitors.h"

#include <algorithm>

namespace jfrnative::hotspot {
namespace {

// Owners below the first thread id, or the first address, are marks.
constexpr Address kAnonymousOwner = 1;
constexpr Address kFirstRealOwner = 3;
constexpr size_t kLockStackCapacity = 8;

}  // namespace

Monitors::Monitors(Layout& layout)
    : entering_(layout.offset("JavaThread", "Thread", "_current_pending_monitor")),
      waiting_(layout.offset("JavaThread", "Thread", "_current_waiting_monitor")),
      owner_(layout.offset("ObjectMonitor", "_owner")),
      stack_base_(layout.offset("JavaThread", "Thread", "_stack_base")),
      stack_size_(layout.offset("JavaThread", "Thread", "_stack_size")),
      owner_is_id_(layout.has("JavaThread", "_monitor_owner_id")),
      stack_locker_(layout.structs().offset("ObjectMonitor", "_stack_locker")) {
  if (!layout.has("JavaThread", "_lock_stack")) return;
  const Offset lock_stack = layout.offset("JavaThread", "_lock_stack");
  lock_stack_top_ = lock_stack + layout.offset("LockStack", "_top");
  lock_stack_base_ = lock_stack + layout.offset("LockStack", "_base[0]");
}

std::optional<Monitors> Monitors::find(const VmStructs& vm) {
  Layout layout(vm);
  const Monitors monitors(layout);
  return layout.complete() ? std::optional(monitors) : std::nullopt;
}

Monitors::Owner Monitors::owner(Address monitor, jobject object) const {
  const Address word = load(monitor + owner_);
  if (word == kAnonymousOwner) {
    const Address slot = stack_locker_ ? load(monitor + *stack_locker_) : 0;
    return slot != 0 ? Owner{.thread_or_stack_slot = slot} : Owner{.locked_object = address_of(object)};
  }
  if (word < kFirstRealOwner) return {};
  return owner_is_id_ ? Owner{.thread_id = static_cast<int64_t>(word)} : Owner{.thread_or_stack_slot = word};
}

bool Monitors::is_owner(const Owner& owner, Address thread) const {
  if (const Address address = owner.thread_or_stack_slot) {
    return address == thread || load(thread + stack_base_) - address <= load(thread + stack_size_);
  }
  if (!lock_stack_top_ || !lock_stack_base_) return false;
  // The top is an offset from the thread.
  const size_t top =
      std::min<size_t>(load<uint32_t>(thread + *lock_stack_top_), *lock_stack_base_ + kLockStackCapacity * kWord);
  for (size_t slot = *lock_stack_base_; slot < top; slot += kWord) {
    if (load(thread + slot) == owner.locked_object) return true;
  }
  return false;
}

}  // namespace jfrnative::hotspot
