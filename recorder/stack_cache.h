#pragma once

#include <atomic>
#include <cstring>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "recorder/type.h"
#include "support/pages.h"

namespace jfrnative {

// From a stack's fingerprint to its key. Look-ups take no lock and write nothing.
//
// Inserts, under a mutex, fill an entry and then store its address in an empty slot with release. Entries never change
// or go away. A table that is half full is replaced by a larger copy; the old one stays, so a reader of it only misses.
class StackCache {
 public:
  StackCache();

  // 0 if there is none.
  Key find(std::span<const uint64_t> words, uint64_t hash) const {
    const Table& table = *table_.load(std::memory_order_acquire);
    for (size_t index = hash;; index++) {
      const Entry* entry = table[index & (table.size() - 1)].load(std::memory_order_acquire);
      if (entry == nullptr) return 0;
      if (entry->hash == hash && entry->length == words.size() &&
          std::memcmp(entry + 1, words.data(), words.size_bytes()) == 0) {
        return entry->key;
      }
    }
  }
  void insert(std::span<const uint64_t> words, uint64_t hash, Key key);

 private:
  // Its words follow it.
  struct Entry {
    uint64_t hash;
    Key key;
    size_t length;
  };
  using Table = std::vector<std::atomic<const Entry*>, PageAllocator<std::atomic<const Entry*>>>;

  static void place(Table& table, const Entry* entry);

  std::atomic<Table*> table_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Table>> tables_;
  Arena entries_;
  size_t size_ = 0;
};

}  // namespace jfrnative
