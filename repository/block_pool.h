#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "repository/block.h"
#include "support/error.h"
#include "support/mapping.h"

namespace jfrnative {

// Blocks of one size in one mapping. A set bit of `available` is a block without an owner, which anyone may take by
// clearing it. A segment is unmapped only by one who has cleared all its bits, and is itself never freed, so a thread
// that looks at `block_size` and `backing` before it takes a block checks them again afterwards.
struct Segment {
  static constexpr size_t kMaxBlocks = 64;

  std::atomic<uint64_t> available = 0;
  std::atomic<size_t> block_size = 0;  // 0 while unmapped
  std::atomic<uint64_t> backing = 0;
  std::atomic<bool> recently_used = false;
  Mapping memory;
  std::string path;
  std::array<Block, kMaxBlocks> blocks;
  std::atomic<Segment*> next = nullptr;
};

// All buffers of events, in anonymous memory or in the journal's files.
class BlockPool {
 public:
  static constexpr size_t kSmallBlockSize = 16 << 10;
  static constexpr size_t kSegmentSize = kSmallBlockSize * Segment::kMaxBlocks;
  // A larger block is retired as soon as its event is committed, lest an idle thread hold on to it.
  static constexpr size_t kLargestKeptBlock = 128 << 10;

  struct Drainable {
    Block* block;
    uint64_t retirement;  // 0 if it may still be written to
  };

  BlockPool() = default;
  BlockPool(const BlockPool&) = delete;
  BlockPool& operator=(const BlockPool&) = delete;

  // These take no lock and allocate nothing.
  Block* try_acquire(size_t room);
  void retire(Block& block);
  // Lets another thread fill the rest. False if that is not worth it; the block is then still the caller's.
  bool hand_on(Block& block);
  uint64_t backing() const { return backing_.load(std::memory_order_relaxed); }
  // The size of the blocks that are retired and not yet recycled.
  size_t backlog() const { return backlog_.load(std::memory_order_relaxed); }
  size_t spare_bytes() const;

  Block& acquire(size_t room);
  void add_spares();
  // Blocks handed out from now on are in files of this directory, or in memory if it is empty.
  void use_directory(std::string directory);
  // Why, since the last call, blocks that belong in that directory were put in memory.
  std::optional<Error> take_failure();

  // For the drainer. The retired blocks come first, oldest first, which keeps each thread's events in order.
  std::vector<Drainable> drainable(bool retired_only) const;
  void recycle(Block& block);
  // Unmaps the segments that have not been used since the last call, apart from `spare_bytes` of small blocks.
  void trim(size_t spare_bytes);

 private:
  Block* take_from(Segment& segment, size_t block_size);
  void grow(size_t block_size);
  Mapping map_file(Segment& segment, size_t size);

  Segment first_;
  std::atomic<uint64_t> backing_ = 0;
  std::atomic<uint64_t> retirements_ = 0;
  std::atomic<size_t> backlog_ = 0;

  std::mutex mutex_;  // for what follows, and for mapping and unmapping
  std::vector<std::unique_ptr<Segment>> later_segments_;
  std::string directory_;
  uint64_t files_ = 0;
  std::optional<Error> failure_;
};

}  // namespace jfrnative
