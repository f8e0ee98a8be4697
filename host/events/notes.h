#pragma once

#include <array>
#include <mutex>
#include <optional>

#include "recorder/frame.h"
#include "support/hash_map.h"

namespace jfrnative::host {

// What one callback leaves for a later one, by Java's thread id: a virtual thread may block on one thread of the OS
// and go on on another. Thread-safe.
template <typename Note>
class Notes {
 public:
  void put(Key thread, const Note& note) {
    Shard& shard = shard_of(thread);
    const std::lock_guard lock(shard.mutex);
    shard.notes[thread] = note;
  }
  std::optional<Note> take(Key thread) {
    Shard& shard = shard_of(thread);
    const std::lock_guard lock(shard.mutex);
    const auto found = shard.notes.find(thread);
    if (found == shard.notes.end()) return std::nullopt;
    const Note note = found->second;
    shard.notes.erase(found);
    return note;
  }
  void clear() {
    for (Shard& shard : shards_) {
      const std::lock_guard lock(shard.mutex);
      shard.notes = {};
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
