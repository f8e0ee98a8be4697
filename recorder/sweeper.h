#pragma once

#include <atomic>
#include <memory>

#include "recorder/output.h"
#include "recorder/stacks.h"

namespace jfrnative {

// Bounds the memory of constants and stacks. A sweep has two halves, and `phase_` passes it from one to the other:
//
//   1. On a thread of the VM, everything that hands out old keys without Constants' knowledge is emptied, and Java's
//      writers are told to write their unfinished events again.
//   2. On the recorder's thread, once every IdScope from before has ended, an old key can only be in a block: in a
//      committed event, or in the whole event of a thread that has stalled just before its commit. The rest is freed.
class Sweeper {
 public:
  struct Limits {
    size_t constants = 8 << 20;  // of garbage, at least
    size_t stacks = 96 << 20;
  };

  Sweeper(const Schema& schema, Constants& constants, Stacks& stacks, Threads& threads, Output& output, Limits limits);

  bool is_due() const;
  // False if a sweep is under way already.
  bool begin(Host& host);
  bool is_waiting() const { return phase_ == Phase::kWaiting; }
  void finish_if_ready();
  uint64_t finished() const { return finished_; }

 private:
  enum class Phase { kIdle, kBeginning, kWaiting };

  bool has_too_many_stacks() const;

  const Schema& schema_;
  Constants& constants_;
  Stacks& stacks_;
  Threads& threads_;
  Output& output_;
  const Limits limits_;

  std::atomic<Phase> phase_ = Phase::kIdle;
  std::atomic<uint64_t> finished_ = 0;
  std::unique_ptr<StackCache> forgotten_stacks_;
  bool epoch_begun_ = false;
};

}  // namespace jfrnative
