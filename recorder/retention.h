#pragma once

#include "recorder/constants.h"
#include "repository/block_pool.h"

// What a recording in memory gives up. These are for the drainer.
namespace jfrnative {

// The oldest of the retired blocks, without which the rest fit in `budget` bytes.
std::vector<BlockPool::Drainable> blocks_beyond(const BlockPool& pool, size_t budget);

// An event of a few bytes can keep a long pooled string alive. This discards each block's oldest events until the
// strings of the rest fit in `budget` bytes, and returns the size of those events.
size_t discard_strings_beyond(const BlockPool& pool, const Schema& schema, const Constants& constants, size_t budget);

// Frees the constants and the types that no event in a block needs. See Constants::collect for `kept_pool`.
void free_unused(const BlockPool& pool, Schema& schema, Constants& constants, const Type* kept_pool,
                 std::span<const uint64_t> kept_event_types);

}  // namespace jfrnative
