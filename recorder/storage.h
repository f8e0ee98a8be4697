#pragma once

#include <semaphore.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

#include "recorder/disk_warnings.h"
#include "repository/block_pool.h"

namespace jfrnative {

// Whether the calling thread may block, lock and allocate. One in a signal handler or a collector may not.
enum class MayWait : bool { kNo, kYes };

// Keeps the threads that fill blocks from outrunning the one that writes them out.
class Storage {
 public:
  // How far the disk may fall behind before threads wait for it.
  static constexpr size_t kBacklogLimit = 8 << 20;

  Storage();
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  ~Storage();

  BlockPool& pool() { return pool_; }
  DiskWarnings& warnings() { return warnings_; }

  // Waits while the backlog is over its limit. False if the disk has made no progress for a second.
  bool await_disk() { return !is_behind() || wait_for_backlog(); }
  // The same for something else that the recorder's thread brings about before it calls note_progress().
  bool await(const std::function<bool()>& is_done);
  bool is_stalled() const { return stalled_; }
  // Null if there is no block to be had. The caller then counts what it drops.
  Block* acquire(size_t room, MayWait may_wait);
  // For the block of a thread that ends.
  void hand_on(Block& block) {
    if (!pool_.hand_on(block)) retire(block);
  }
  // These three are safe in a signal handler.
  void retire(Block& block);
  void count_loss(size_t bytes) { lost_bytes_ += bytes; }
  void wake_writer();

  // For the recorder's own thread.
  void sleep_until_woken(std::chrono::milliseconds timeout);
  void note_progress();
  // How much of the backlog is kept on purpose, by a recording in memory. Returns how much was.
  size_t set_retained_bytes(size_t bytes) { return retained_bytes_.exchange(bytes); }
  // Keeps blocks ready for threads that may not wait; more of them each time such a thread finds none.
  void replenish();
  void trim() { pool_.trim(spare_target_); }
  uint64_t lost_bytes() const { return lost_bytes_; }

 private:
  bool is_behind() const { return pool_.backlog() > kBacklogLimit + retained_bytes_.load(std::memory_order_relaxed); }
  bool wait_for_backlog();

  BlockPool pool_;
  std::atomic<size_t> retained_bytes_ = 0;
  std::atomic<uint64_t> lost_bytes_ = 0;
  std::atomic<bool> ran_dry_ = false;
  std::atomic<size_t> spare_target_ = BlockPool::kSegmentSize / 2;

  sem_t wakeup_{};
  std::atomic<bool> wakeup_posted_ = false;
  std::atomic<size_t> retired_since_wakeup_ = 0;

  std::mutex mutex_;
  std::condition_variable progressed_;
  uint64_t progress_ = 0;
  std::atomic<bool> stalled_ = false;
  DiskWarnings warnings_;
  WarnOnce size_warning_;
  WarnOnce memory_warning_;
};

}  // namespace jfrnative
