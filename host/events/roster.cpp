#include "host/events/roster.h"

namespace jfrnative::host {

using jdk::Java;

void Roster::add(Java java, jobject thread) {
  if (context_.structs != nullptr && env_offset_ == 0) {
    // A JNIEnv is a field of the JavaThread.
    jfieldID address = java.field(java.find_class("java/lang/Thread"), "eetop", "J");
    env_offset_ = reinterpret_cast<hotspot::Address>(java.env()) - java->GetLongField(thread, address);
  }
  const Key key = context_.host.threads().id_of(java, thread);
  const auto member = std::make_shared<Member>(Member{jdk::WeakRef(java, thread), vm_thread(java.env())});
  {
    const std::lock_guard lock(mutex_);
    members_.emplace(key, member);
    by_vm_thread_[member->vm_thread] = key;
  }
  if (keepers_ > 0) in_callback(context_.recorder(), java, [&](Java) { hold_constant(java, key, thread); });
}

void Roster::remove(Key key) {
  std::shared_ptr<Member> member;  // dropped after the lock is released
  const std::lock_guard lock(mutex_);
  const auto found = members_.find(key);
  if (found == members_.end()) return;
  member = found->second;
  members_.erase(found);
  by_vm_thread_.erase(member->vm_thread);
  release_constant(key, *member);
}

void Roster::hold_constant(Java java, Key key, jobject thread) {
  if (thread == nullptr) return;
  context_.host.threads().key(java, thread);
  Recorder& recorder = context_.recorder();
  const std::lock_guard lock(mutex_);
  const auto found = members_.find(key);
  if (keepers_ == 0 || found == members_.end() || found->second->holds_constant) return;
  found->second->holds_constant = recorder.constants().use(recorder.schema().core().thread, key, Constants::Hold::kYes);
}

void Roster::release_constant(Key key, Member& member) {
  Recorder& recorder = context_.recorder();
  if (std::exchange(member.holds_constant, false)) recorder.constants().release(recorder.schema().core().thread, key);
}

void Roster::keep_constants(Java java, bool keep) {
  std::unique_lock lock(mutex_);
  keepers_ += keep ? 1 : -1;
  if (keepers_ == 0) {
    for (const auto& [key, member] : members_) release_constant(key, *member);
  }
  if (!keep || keepers_ > 1) return;
  const auto members = members_;
  lock.unlock();
  for (const auto& [key, member] : members) {
    const jdk::LocalFrame frame(java);
    hold_constant(java, key, java->NewLocalRef(member->thread.get()));
  }
}

Key Roster::find_owner(const hotspot::Monitors& monitors, const hotspot::Monitors::Owner& owner) const {
  if (owner.thread_or_stack_slot == 0 && owner.locked_object == 0) return owner.thread_id;
  const std::lock_guard lock(mutex_);
  if (const auto found = by_vm_thread_.find(owner.thread_or_stack_slot); found != by_vm_thread_.end()) {
    return found->second;
  }
  for (const auto& [thread, key] : by_vm_thread_) {
    if (monitors.is_owner(owner, thread)) return key;
  }
  return 0;
}

}  // namespace jfrnative::host
