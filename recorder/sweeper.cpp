#include "recorder/sweeper.h"

#include <algorithm>

namespace jfrnative {

Sweeper::Sweeper(const Schema& schema, Constants& constants, Stacks& stacks, Threads& threads, Output& output,
                 Limits limits)
    : schema_(schema), constants_(constants), stacks_(stacks), threads_(threads), output_(output), limits_(limits) {}

bool Sweeper::has_too_many_stacks() const {
  // A few are kept for the next recording.
  return stacks_.footprint() > (output_.is_recording() ? limits_.stacks : limits_.stacks / 16);
}

bool Sweeper::is_due() const {
  // In proportion to what the last one left, so that sweeping costs no more than defining.
  return phase_ == Phase::kIdle &&
         (constants_.growth() > std::max(constants_.footprint(), limits_.constants) || has_too_many_stacks());
}

bool Sweeper::begin(Host& host) {
  Phase idle = Phase::kIdle;
  if (!phase_.compare_exchange_strong(idle, Phase::kBeginning)) return false;
  try {
    constants_.begin_generation();
    if (!forgotten_stacks_ && has_too_many_stacks()) forgotten_stacks_ = stacks_.forget();
    host.forget_keys();
  } catch (...) {
    phase_ = Phase::kIdle;
    throw;
  }
  phase_ = Phase::kWaiting;
  return true;
}

void Sweeper::finish_if_ready() {
  if (!is_waiting()) return;
  if (!std::exchange(epoch_begun_, true)) threads_.begin_epoch();
  if (!threads_.earlier_scopes_ended()) return;
  output_.collect_constants(forgotten_stacks_ ? nullptr : &schema_.core().stack_trace);
  forgotten_stacks_.reset();
  epoch_begun_ = false;
  finished_++;
  phase_ = Phase::kIdle;
}

}  // namespace jfrnative
