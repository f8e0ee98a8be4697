#pragma once

#include <array>
#include <atomic>

#include "recorder/encoder.h"
#include "recorder/storage.h"

namespace jfrnative {

// Commits the events that are written in C++.
//
// A thread takes a lane for one event, by an exchange with acquire, and leaves it with a release store; meanwhile it
// owns the lane's block. If the lane is taken, by another thread or by this one before a signal, it tries the next.
// So nobody waits for a stopped thread, a thread needs no state of its own, and idle threads hold no block.
class NativeWriter {
 public:
  explicit NativeWriter(Storage& storage) : storage_(storage) {}

  // False if the event was dropped, which is counted.
  bool commit(const Encoder& encoder, std::span<const Value> values, MayWait may_wait);
  // Lets go of the blocks of all lanes that are not in use.
  void release_blocks();

 private:
  struct alignas(64) Lane {
    std::atomic<bool> taken = false;
    Block* block = nullptr;
  };

  Lane* take_lane(MayWait may_wait);
  bool renew_block(Lane& lane, size_t room, MayWait may_wait);

  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local uint8_t last_lane_ = 0;

  Storage& storage_;
  std::array<Lane, 256> lanes_;
};

}  // namespace jfrnative
