#include "recorder/storage.h"

#include <ctime>

#include "repository/encoding.h"
#include "repository/patience.h"

namespace jfrnative {
namespace {

constexpr size_t kWakeupBacklog = 256 << 10;
constexpr size_t kMostSpareBytes = 8 << 20;

// The second is counted in steps, so that a process that was stopped for a while does not take that for a stall.
constexpr int kStallSteps = 10;
constexpr std::chrono::milliseconds kStallStep(100);

}  // namespace

Storage::Storage() {
  sem_init(&wakeup_, 0, 0);
}

Storage::~Storage() {
  sem_destroy(&wakeup_);
}

bool Storage::wait_for_backlog() {
  if (await([this] { return !is_behind(); })) return true;
  warnings_.report(stalled_disk());
  return false;
}

bool Storage::await(const std::function<bool()>& is_done) {
  std::unique_lock lock(mutex_);
  for (int idle_steps = 0; !is_done();) {
    if (idle_steps == kStallSteps) stalled_ = true;
    if (stalled_) return false;
    wake_writer();
    const uint64_t seen = progress_;
    idle_steps = progressed_.wait_for(lock, kStallStep, [&] { return progress_ != seen; }) ? 0 : idle_steps + 1;
  }
  return true;
}

void Storage::note_progress() {
  const std::lock_guard lock(mutex_);
  progress_++;
  stalled_ = false;
  progressed_.notify_all();
}

Block* Storage::acquire(size_t room, MayWait may_wait) {
  // So no block has room for an event that the format cannot hold, which Java would drop in silence.
  if (room > kMaxEventSize - BlockHeader::kSize) {
    if (may_wait == MayWait::kYes) size_warning_("an event needs {} bytes, and those over 256 MB are dropped", room);
    return nullptr;
  }
  if (may_wait == MayWait::kNo) {
    Block* block = pool_.try_acquire(room);
    if (block == nullptr) {
      ran_dry_ = true;
      wake_writer();
    }
    return block;
  }
  try {
    return &pool_.acquire(room);
  } catch (const std::exception& error) {
    memory_warning_("{}; events are dropped", error.what());
    return nullptr;
  }
}

void Storage::retire(Block& block) {
  const size_t size = block.size();
  pool_.retire(block);
  if (retired_since_wakeup_.fetch_add(size) + size >= kWakeupBacklog) wake_writer();
}

void Storage::wake_writer() {
  if (!wakeup_posted_.exchange(true)) sem_post(&wakeup_);
}

void Storage::sleep_until_woken(std::chrono::milliseconds timeout) {
  const auto end = std::chrono::steady_clock::now().time_since_epoch() + timeout;
  const auto seconds = std::chrono::floor<std::chrono::seconds>(end);
  const timespec deadline{seconds.count(), std::chrono::nanoseconds(end - seconds).count()};
  sem_clockwait(&wakeup_, CLOCK_MONOTONIC, &deadline);
  retired_since_wakeup_ = 0;
  wakeup_posted_ = false;
}

void Storage::replenish() {
  if (ran_dry_.exchange(false)) spare_target_ = std::min(spare_target_ * 4, kMostSpareBytes);
  while (pool_.spare_bytes() < spare_target_ && !is_behind()) pool_.add_spares();
}

}  // namespace jfrnative
