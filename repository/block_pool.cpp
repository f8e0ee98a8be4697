#include "repository/block_pool.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <bit>

#include "repository/journal_format.h"
#include "repository/patience.h"

namespace jfrnative {
namespace {

size_t block_size_for(size_t room) {
  return std::max(std::bit_ceil(room + BlockHeader::kSize), BlockPool::kSmallBlockSize);
}

size_t blocks_per_segment(size_t block_size) {
  return std::max<size_t>(BlockPool::kSegmentSize / block_size, 1);
}

uint64_t all_blocks(size_t block_size) {
  return ~uint64_t{0} >> (Segment::kMaxBlocks - blocks_per_segment(block_size));
}

void make_available(Segment& segment, const Block& block) {
  segment.available.fetch_or(uint64_t{1} << (&block - segment.blocks.data()), std::memory_order_release);
}

}  // namespace

Block* BlockPool::take_from(Segment& segment, size_t block_size) {
  uint64_t available = segment.available.load(std::memory_order_relaxed);
  while (available != 0 && segment.block_size == block_size && segment.backing == backing()) {
    if (!segment.available.compare_exchange_weak(available, available & (available - 1))) continue;
    Block& block = segment.blocks[std::countr_zero(available)];
    if (block.size_ != block_size || block.backing_ != backing()) {
      make_available(segment, block);
      break;
    }
    if (!block.in_use_.load(std::memory_order_relaxed)) {
      // Done here, not when mapping, so that blocks which nobody takes cost no memory.
      block.header_->origin = reinterpret_cast<uint64_t>(block.begin());
      block.commit(block.begin());
      block.in_use_.store(true, std::memory_order_release);
    }
    segment.recently_used.store(true, std::memory_order_relaxed);
    return &block;
  }
  return nullptr;
}

Block* BlockPool::try_acquire(size_t room) {
  for (Segment* segment = &first_; segment != nullptr; segment = segment->next) {
    while (Block* block = take_from(*segment, block_size_for(room))) {
      if (block->room() >= room) return block;
      retire(*block);
    }
  }
  return nullptr;
}

Block& BlockPool::acquire(size_t room) {
  if (Block* block = try_acquire(room)) return *block;
  const std::lock_guard lock(mutex_);
  for (;; grow(block_size_for(room))) {
    if (Block* block = try_acquire(room)) return *block;
  }
}

void BlockPool::retire(Block& block) {
  backlog_ += block.size_;
  block.retirement_.store(++retirements_, std::memory_order_release);
}

bool BlockPool::hand_on(Block& block) {
  if (block.size_ != kSmallBlockSize || block.room() < kSmallBlockSize / 8 || block.backing_ != backing()) {
    return false;
  }
  make_available(*block.segment_, block);
  return true;
}

size_t BlockPool::spare_bytes() const {
  size_t blocks = 0;
  for (const Segment* segment = &first_; segment != nullptr; segment = segment->next) {
    if (segment->block_size == kSmallBlockSize && segment->backing == backing()) {
      blocks += std::popcount(segment->available.load(std::memory_order_relaxed));
    }
  }
  return blocks * kSmallBlockSize;
}

void BlockPool::add_spares() {
  const std::lock_guard lock(mutex_);
  grow(kSmallBlockSize);
}

void BlockPool::use_directory(std::string directory) {
  const std::lock_guard lock(mutex_);
  directory_ = std::move(directory);
  backing_++;
}

Mapping BlockPool::map_file(Segment& segment, size_t size) {
  segment.path = journal::buffer_path(directory_, ++files_, size / blocks_per_segment(segment.block_size));
  try {
    const auto memory = std::make_shared<Mapping>();
    with_patience([memory, path = segment.path, size] {
      const File file(path, O_RDWR | O_CREAT | O_EXCL);
      try {
        file.reserve(0, size);
        *memory = Mapping::shared(file, 0, size);
      } catch (const Error&) {
        unlink(path.c_str());
        throw;
      }
    });
    return std::move(*memory);
  } catch (const Error& error) {
    failure_ = error;
    segment.path.clear();
    return Mapping::anonymous(size);
  }
}

std::optional<Error> BlockPool::take_failure() {
  const std::lock_guard lock(mutex_);
  return std::exchange(failure_, {});
}

void BlockPool::grow(size_t block_size) {
  Segment* segment = &first_;
  for (; segment->memory.size() != 0; segment = segment->next) {
    if (segment->next == nullptr) segment->next = later_segments_.emplace_back(std::make_unique<Segment>()).get();
  }
  const size_t count = blocks_per_segment(block_size);
  segment->block_size = block_size;
  segment->backing = backing();
  segment->memory =
      directory_.empty() ? Mapping::anonymous(count * block_size) : map_file(*segment, count * block_size);
  for (size_t i = 0; i < count; i++) {
    Block& block = segment->blocks[i];
    block.header_ = reinterpret_cast<BlockHeader*>(segment->memory.data() + i * block_size);
    block.size_ = block_size;
    block.backing_ = backing();
    block.segment_ = segment;
  }
  segment->recently_used = true;
  segment->available = all_blocks(block_size);
}

std::vector<BlockPool::Drainable> BlockPool::drainable(bool retired_only) const {
  // A block retired during the scan is not taken as retired, since an older one of its thread may have been passed.
  const uint64_t newest = retirements_;
  std::vector<Drainable> found;
  for (const Segment* segment = &first_; segment != nullptr; segment = segment->next) {
    for (const Block& block : segment->blocks) {
      if (!block.in_use_.load(std::memory_order_acquire)) continue;
      const uint64_t retirement = block.retirement_.load(std::memory_order_acquire);
      if (!retired_only || (retirement != 0 && retirement <= newest)) {
        found.push_back({const_cast<Block*>(&block), retirement});
      }
    }
  }
  std::ranges::sort(found, {}, [](const Drainable& entry) { return entry.retirement - 1; });
  return found;
}

void BlockPool::recycle(Block& block) {
  // In this order, so that a kill in between leaves a block that reads as empty.
  block.commit(block.begin());
  block.mark_written({block.begin(), 0}, 0);
  block.retirement_.store(0, std::memory_order_relaxed);
  block.in_use_.store(false, std::memory_order_relaxed);
  backlog_ -= block.size_;
  make_available(*block.segment_, block);
}

void BlockPool::trim(size_t spare_bytes) {
  std::vector<std::string> unused_files;
  std::unique_lock lock(mutex_);
  for (Segment* segment = &first_; segment != nullptr; segment = segment->next) {
    if (segment->memory.size() == 0 || segment->recently_used.exchange(false)) continue;
    const bool holds_spares = segment->block_size == kSmallBlockSize && segment->backing == backing();
    if (holds_spares && this->spare_bytes() < spare_bytes + kSegmentSize) continue;
    uint64_t all = all_blocks(segment->block_size);
    if (!segment->available.compare_exchange_strong(all, 0)) continue;
    if (std::ranges::any_of(segment->blocks,
                            [](Block& block) { return block.in_use_ && !block.unwritten().empty(); })) {
      segment->available = all;
      continue;
    }
    for (Block& block : segment->blocks) block.in_use_ = false;
    segment->block_size = 0;
    segment->memory = {};
    if (!segment->path.empty()) unused_files.push_back(std::exchange(segment->path, {}));
  }
  lock.unlock();  // the disk may stall
  for (const std::string& path : unused_files) unlink(path.c_str());
}

}  // namespace jfrnative
