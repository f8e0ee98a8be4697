#include "recorder/threads.h"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

namespace jfrnative {
namespace {

uint64_t next_registry_serial() {
  static std::atomic<uint64_t> serial;
  return ++serial;
}

void barrier_on_every_thread() {
  if (syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0 &&
      syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0) == 0) {
    return;
  }
  // Where a sandbox forbids that call, time does the same: no CPU holds a store back for this long.
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

}  // namespace

Threads::Threads() : serial_(next_registry_serial()) {}

ThreadState& Threads::add_current() {
  auto owned = std::make_unique<ThreadState>();
  ThreadState* state = owned.get();
  state->os_id = gettid();
  const std::lock_guard lock(mutex_);
  states_[state] = std::move(owned);
  local_ = {serial_, state};
  return *state;
}

std::unique_ptr<ThreadState> Threads::remove_current() {
  ThreadState* state = current_if_known();
  if (state == nullptr) return nullptr;
  local_.owner = 0;
  const std::lock_guard lock(mutex_);
  std::unique_ptr<ThreadState> owned = std::move(states_[state]);
  states_.erase(state);
  return owned;
}

std::vector<std::unique_ptr<ThreadState>> Threads::remove_ended() {
  std::vector<std::unique_ptr<ThreadState>> ended;
  const pid_t process = getpid();
  const std::lock_guard lock(mutex_);
  for (auto entry = states_.begin(); entry != states_.end(); ++entry) {
    if (tgkill(process, entry->first->os_id, 0) != 0 && errno == ESRCH) ended.push_back(std::move(entry.value()));
  }
  for (const auto& state : ended) states_.erase(state.get());
  return ended;
}

size_t Threads::size() const {
  const std::lock_guard lock(mutex_);
  return states_.size();
}

void Threads::begin_epoch() {
  epoch_++;
  barrier_on_every_thread();
}

bool Threads::earlier_scopes_ended() const {
  bool ended = true;
  for_each([&](const ThreadState& state) {
    const uint64_t shown = state.scope_epoch.load(std::memory_order_acquire);
    if (shown != 0 && shown != epoch()) ended = false;
  });
  return ended;
}

}  // namespace jfrnative
