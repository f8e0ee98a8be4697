#pragma once

#include <atomic>
#include <cstdint>
#include <new>

#include "support/bytes.h"

namespace jfrnative {

// The first bytes of a block. Its layout is part of the journal's format.
struct BlockHeader {
  static constexpr size_t kSize = 64;

  // The address just past the last committed event. It is an address because Java stores it.
  std::atomic<uint64_t> committed;
  // The address of the first event.
  uint64_t origin;
  // How many bytes of events are in the chunk: `written_after` once the journal's position has reached `batch`, and
  // `written_before` until then. So a kill at any point leaves each event in exactly one of the two places.
  std::atomic<uint64_t> batch;
  std::atomic<uint32_t> written_before;
  std::atomic<uint32_t> written_after;
};

struct Segment;

// A buffer of whole events with one writer at a time.
//
//   1. The owner writes past `committed`, then moves it with a release store. It never touches bytes before it.
//   2. The drainer, of which there is one at a time, reads `committed` with acquire and only the bytes before it.
//   3. BlockPool::retire ends the owner's use. Only after that may the drainer empty the block and free it.
class Block {
 public:
  Block() = default;

  uint8_t* begin() const { return reinterpret_cast<uint8_t*>(header_) + BlockHeader::kSize; }
  uint8_t* end() const { return reinterpret_cast<uint8_t*>(header_) + size_; }
  size_t size() const { return size_; }
  // Which call of BlockPool::use_directory it belongs to.
  uint64_t backing() const { return backing_; }

  std::atomic<uint64_t>& commit_word() const { return header_->committed; }
  uint8_t* committed() const { return reinterpret_cast<uint8_t*>(header_->committed.load(std::memory_order_acquire)); }
  size_t room() const { return end() - committed(); }
  void commit(const uint8_t* end) const {
    header_->committed.store(reinterpret_cast<uint64_t>(end), std::memory_order_release);
  }

  // For the drainer.
  ByteView unwritten() const { return {begin() + header_->written_after.load(std::memory_order_relaxed), committed()}; }
  void mark_written(ByteView events, uint64_t batch) const {
    header_->written_before.store(static_cast<uint32_t>(events.data() - begin()), std::memory_order_release);
    header_->batch.store(batch, std::memory_order_release);
    header_->written_after.store(static_cast<uint32_t>(events.data() + events.size() - begin()),
                                 std::memory_order_release);
  }

 protected:
  Block(uint8_t* memory, size_t size) : header_(new (memory) BlockHeader{}), size_(size), backing_(UINT64_MAX) {
    commit(begin());
  }

 private:
  friend class BlockPool;

  BlockHeader* header_ = nullptr;
  size_t size_ = 0;
  uint64_t backing_ = 0;
  Segment* segment_ = nullptr;
  std::atomic<bool> in_use_ = false;      // it has had an owner since it was last emptied
  std::atomic<uint64_t> retirement_ = 0;  // its place in the order of retiring; 0 until then
};

// Belongs to no pool. An event that has to be dropped is written here, since only then is its size known.
class ScrapBlock : private Bytes, public Block {
 public:
  explicit ScrapBlock(size_t room) : Bytes(BlockHeader::kSize + room), Block(data(), BlockHeader::kSize + room) {}
};

}  // namespace jfrnative
