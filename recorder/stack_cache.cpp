#include "recorder/stack_cache.h"

namespace jfrnative {

StackCache::StackCache() {
  table_ = tables_.emplace_back(std::make_unique<Table>(1024)).get();
}

void StackCache::place(Table& table, const Entry* entry) {
  size_t index = entry->hash;
  while (table[index & (table.size() - 1)].load(std::memory_order_relaxed) != nullptr) index++;
  table[index & (table.size() - 1)].store(entry, std::memory_order_release);
}

void StackCache::insert(std::span<const uint64_t> words, uint64_t hash, Key key) {
  const std::lock_guard lock(mutex_);
  if (find(words, hash) != 0) return;
  if (++size_ * 2 > tables_.back()->size()) {
    auto larger = std::make_unique<Table>(tables_.back()->size() * 2);
    for (const auto& slot : *tables_.back()) {
      if (const Entry* entry = slot.load(std::memory_order_relaxed)) place(*larger, entry);
    }
    table_.store(tables_.emplace_back(std::move(larger)).get(), std::memory_order_release);
  }
  auto* entry =
      new (entries_.allocate(sizeof(Entry) + words.size_bytes(), alignof(Entry))) Entry{hash, key, words.size()};
  std::memcpy(entry + 1, words.data(), words.size_bytes());
  place(*tables_.back(), entry);
}

}  // namespace jfrnative
