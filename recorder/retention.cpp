#include "recorder/retention.h"

#include <algorithm>

#include "recorder/references.h"

namespace jfrnative {
namespace {

// Calls `visit` with the key of each pooled string, the start time of its event, and the offset of that event's end.
template <typename Visit>
void visit_pooled_strings(ByteView events, const Schema& schema, Visit visit) {
  const Type* strings = &schema.core().string;
  const Type* type = nullptr;
  for (size_t end = 0; end < events.size();) {
    Reader in(events.subspan(end));
    const uint64_t size = in.varint();
    const uint64_t id = in.varint();
    if (size < 2 || size > events.size() - end) return;
    end += size;
    if (type == nullptr || type->id != id) type = schema.find(id);
    auto on_reference = [&, ticks = static_cast<int64_t>(Reader(in).varint())](const Type& pool, Key key) {
      if (&pool == strings) visit(key, ticks, end);
    };
    if (type != nullptr) visit_references(*type, in, on_reference);
  }
}

HashSet<Key> least_recent_strings(const HashMap<Key, int64_t>& last_uses, const Type& pool, const Constants& constants,
                                  size_t budget) {
  std::vector<std::pair<Key, int64_t>> by_use(last_uses.begin(), last_uses.end());
  std::ranges::sort(by_use, std::greater(), &std::pair<Key, int64_t>::second);
  HashSet<Key> beyond;
  size_t total = 0;
  for (const auto& [key, ticks] : by_use) {
    total += constants.footprint(pool, key);
    if (total > budget) beyond.insert(key);
  }
  return beyond;
}

}  // namespace

std::vector<BlockPool::Drainable> blocks_beyond(const BlockPool& pool, size_t budget) {
  if (pool.backlog() <= budget) return {};
  std::vector<BlockPool::Drainable> blocks = pool.drainable(true);
  size_t kept = 0;
  // The newest block stays whatever its size, or an event larger than the memory would never be seen.
  while (!blocks.empty() && (kept == 0 || kept + blocks.back().block->size() <= budget)) {
    kept += blocks.back().block->size();
    blocks.pop_back();
  }
  return blocks;
}

size_t discard_strings_beyond(const BlockPool& pool, const Schema& schema, const Constants& constants, size_t budget) {
  const std::vector<BlockPool::Drainable> blocks = pool.drainable(false);
  HashMap<Key, int64_t> last_uses;
  for (const auto& [block, retirement] : blocks) {
    visit_pooled_strings(block->unwritten(), schema, [&](Key key, int64_t ticks, size_t /*end*/) {
      last_uses[key] = std::max(last_uses[key], ticks);
    });
  }
  const HashSet<Key> unwanted = least_recent_strings(last_uses, schema.core().string, constants, budget);
  if (unwanted.empty()) return 0;
  size_t discarded = 0;
  for (const auto& [block, retirement] : blocks) {
    const ByteView events = block->unwritten();
    size_t cut = 0;
    visit_pooled_strings(events, schema, [&](Key key, int64_t /*ticks*/, size_t end) {
      if (unwanted.contains(key)) cut = end;
    });
    block->mark_written(events.first(cut), 0);
    discarded += cut;
  }
  return discarded;
}

void free_unused(const BlockPool& pool, Schema& schema, Constants& constants, const Type* kept_pool,
                 std::span<const uint64_t> kept_event_types) {
  // Taken first: a class that has gone by now has all its events in the blocks.
  HashSet<uint64_t> unused_types = schema.released_types();
  for (const uint64_t id : kept_event_types) unused_types.erase(id);
  HashSet<uint64_t> roots;
  const auto type_of = [&](uint64_t id) {
    unused_types.erase(id);
    return schema.find(id);
  };
  const auto add_root = [&](const Type& referred, Key key) { roots.insert(constant_id(referred, key)); };
  for (const auto& [block, retirement] : pool.drainable(false)) {
    const ByteView events = block->unwritten();
    visit_event_references(events, type_of, add_root);
    if (retirement == 0) visit_uncommitted_references(events.data() + events.size(), block->end(), type_of, add_root);
  }
  schema.forget(unused_types);
  constants.collect(roots, kept_pool);
}

}  // namespace jfrnative
