#include "recorder/native_writer.h"

#include <sched.h>

#include <cstring>

#include "repository/encoding.h"

namespace jfrnative {
namespace {

constexpr size_t kPaddedSizeLength = 4;
constexpr size_t kOneByteSizeLimit = 0x80;

uint8_t* encode_event(uint8_t* start, size_t max_size, const Encoder& encoder, std::span<const Value> values) {
  const size_t size_length = max_size < kOneByteSizeLimit ? 1 : kPaddedSizeLength;
  uint8_t* end = encoder.encode(put_varint(start + size_length, encoder.type().id), values);
  const size_t body_size = end - start - size_length;
  if (body_size + 1 >= kOneByteSizeLimit) {
    put_padded_size(start, end - start);
    return end;
  }
  if (size_length != 1) std::memmove(start + 1, start + size_length, body_size);
  *start = static_cast<uint8_t>(body_size + 1);
  return start + 1 + body_size;
}

}  // namespace

NativeWriter::Lane* NativeWriter::take_lane(MayWait may_wait) {
  for (;;) {
    for (size_t step = 0; step < lanes_.size(); step++) {
      const auto index = static_cast<uint8_t>(last_lane_ + step);
      if (!lanes_[index].taken.exchange(true, std::memory_order_acquire)) return &lanes_[last_lane_ = index];
    }
    if (may_wait == MayWait::kNo) return nullptr;
    sched_yield();
  }
}

bool NativeWriter::renew_block(Lane& lane, size_t room, MayWait may_wait) {
  Block* next = storage_.acquire(room, may_wait);
  if (next == nullptr) return false;
  if (lane.block != nullptr) storage_.retire(*lane.block);
  lane.block = next;
  return true;
}

bool NativeWriter::commit(const Encoder& encoder, std::span<const Value> values, MayWait may_wait) {
  const size_t max_size = kPaddedSizeLength + kMaxVarintSize + encoder.max_size(values);
  const bool may_go_on = may_wait == MayWait::kNo || storage_.await_disk();
  Lane* lane = may_go_on ? take_lane(may_wait) : nullptr;
  bool committed = false;
  if (lane != nullptr) {
    const Block* block = lane->block;
    committed = (block != nullptr && block->room() >= max_size && block->backing() == storage_.pool().backing()) ||
                renew_block(*lane, max_size, may_wait);
    if (committed) {
      lane->block->commit(encode_event(lane->block->committed(), max_size, encoder, values));
      if (lane->block->size() > BlockPool::kLargestKeptBlock) storage_.retire(*std::exchange(lane->block, nullptr));
    }
    lane->taken.store(false, std::memory_order_release);
  }
  if (!committed) storage_.count_loss(max_size);
  return committed;
}

void NativeWriter::release_blocks() {
  for (Lane& lane : lanes_) {
    if (lane.taken.exchange(true, std::memory_order_acquire)) continue;
    if (lane.block != nullptr) storage_.retire(*std::exchange(lane.block, nullptr));
    lane.taken.store(false, std::memory_order_release);
  }
}

}  // namespace jfrnative
