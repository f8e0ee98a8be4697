#pragma once

#include <array>
#include <mutex>
#include <optional>

#include "recorder/frame.h"
#include "support/hash_map.h"

namespace jfrnative::host {

// What one callback leaves for a later one, by Java's thread id: a virtual thread may block on one thread of the OS
// and go on on another. Thread-safe. No note is dropped under a lock, so one may hold Java references.
template <typename Note>
class Notes {
 public:
  void put(Key thread, Note note) {
    Shard& shard = shard_of(thread);
    const std::lock_guard lock(shard.mutex);
    std::swap(shard.notes[thread], note);
  }
  std::optional<Note> take(Key thread) {
    Shard& shard = shard_of(thread);
    const std::lock_guard lock(shard.mutex);
    const auto found = shard.notes.find(thread);
    if (found == shard.notes.end()) return std::nullopt;
    Note note = std::move(found->second);
    shard.notes.erase(found);
    return note;
  }
  void clear() {
    for (Shard& shard : shards_) {
      HashMap<Key, Note> dropped;
      const std::lock_guard lock(shard.mutex);
      shard.notes.swap(dropped);
    }
  }

 private:
  struct alignas(64) Shard {
    std::mutex mutex;
    HashMap<Key, Note> notes;
  };

  Shard& shard_of(Key thread) { return shards_[thread % shards_.size()]; }

  std::array<Shard, 32> shards_;
};

}  // namespace jfrnative::host
