#include "host/java_host.h"

namespace jfrnative::host {

using jdk::Java;

void JavaHost::look_up_ids(Java java) {
  classes_.look_up_ids(java);
  writers_.look_up_ids(java);
  upcalls_.get(java);
  // HotSpot gave up empty stacks when it got virtual threads.
  recorder_.stacks().set_keeps_empty(!threads_.has_virtual_threads(java));
  identity_is_fixed_ = !threads_.has_virtual_threads(java) && sees_thread_ends_;
}

void JavaHost::identify_slowly(ThreadState& thread) {
  const std::optional<Java> java = this->java();
  if (!java) return threads_.identify_native(thread);
  jobject current = current_thread(*java);
  threads_.identify(*java, thread, current);
  (*java)->DeleteLocalRef(current);
}

void JavaHost::finish(Java java, ThreadState& thread) {
  writers_.remove(java, thread);
  threads_.release(thread);
}

void JavaHost::on_thread_end(Java java, jobject thread) {
  if (const auto state = recorder_.threads().remove_current()) finish(java, *state);
  threads_.on_end(threads_.id_of(java, thread));
}

void JavaHost::remove_ended_threads(Java java, bool only_if_many) {
  if (only_if_many && recorder_.threads().size() < many_threads_) return;
  for (const auto& state : recorder_.threads().remove_ended()) {
    if (!state->carries_virtual_thread) threads_.on_end(state->key);
    finish(java, *state);
  }
  many_threads_ = 64 + 2 * recorder_.threads().size();
}

void JavaHost::keep_house(Java java) {
  remove_ended_threads(java, sees_thread_ends_);
  recorder_.sweep_if_due();
}

void JavaHost::revoke_blocks() {
  writers_.revoke_blocks(java().value());
}

void JavaHost::forget_keys() {
  const Java java = this->java().value();
  on_unloaded(classes_.release_unloaded(java));
  upcalls_.get(java).reset_string_pool(java);
  writers_.request_rewrites(java);
}

}  // namespace jfrnative::host
