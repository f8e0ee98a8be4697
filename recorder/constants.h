#pragma once

#include <atomic>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "recorder/schema.h"
#include "recorder/value.h"
#include "repository/journal_log.h"
#include "support/error.h"
#include "support/pages.h"
#include "support/spinning_mutex.h"

namespace jfrnative {

// A pool and a key in one number.
inline uint64_t constant_id(const Type& pool, Key key) {
  return pool.id << 48 ^ key;
}

// Keys are handed out in sequence, so runs of them are kept side by side in a table, which spares most cache misses.
struct ConstantIdHash {
  size_t operator()(uint64_t id) const { return Hash()(id >> 3) << 3 | (id & 7); }
};

// Every constant that an event may refer to, encoded, and mirrored in the journal. Thread-safe.
//
// A key is never used again for something else. A constant stays while it is held, while it has been used since the
// last sweep began, and while another constant or a buffered event refers to it. So whoever gets a key that is not
// held commits the event, or defines the constant that refers to it, within the same IdScope.
class Constants {
 public:
  enum class Hold : bool { kNo, kYes };

  explicit Constants(Schema& schema) : schema_(schema) {}

  // The same content gives the same key.
  Key intern(const Type& pool, ByteView encoded, Hold hold = Hold::kNo);
  Key intern(const Type& pool, std::initializer_list<Field> fields, Hold hold = Hold::kNo);
  // For symbols and enumerations.
  Key intern_text(const Type& pool, std::string_view text, Hold hold = Hold::kNo);
  // A key of its own, whatever the content.
  Key add(const Type& pool, std::initializer_list<Field> fields, Hold hold = Hold::kNo);
  // For pools whose keys are chosen elsewhere. Defining a key again replaces its content and keeps its holds.
  void define(const Type& pool, Key key, ByteView encoded, Hold hold = Hold::kNo);
  void define(const Type& pool, Key key, std::initializer_list<Field> fields, Hold hold = Hold::kNo);
  // Uses the constant again, if it is still there.
  bool use(const Type& pool, Key key, Hold hold = Hold::kNo);
  // Ends one hold.
  void release(const Type& pool, Key key);

  // The values of `fields`, with text for a symbol or an enumeration replaced by its key.
  void resolve(const Type& type, std::span<const Field> fields, std::vector<std::string_view>& names,
               std::vector<Value>& values);
  Bytes encode(const Type& type, std::initializer_list<Field> fields);

  // Appends the constant's content to `out`, if there is one.
  bool copy(const Type& pool, Key key, Bytes& out) const;
  // The memory that it takes.
  size_t footprint(const Type& pool, Key key) const;
  std::vector<Key> enumeration_keys(const Type& pool) const;

  // From now on the journal in `directory` has all metadata and constants. Empty: nothing is written to a file.
  void mirror_to(std::string directory);
  // What has stopped that since the last call.
  std::optional<Error> take_failure();
  void mirror_metadata(uint64_t key, ByteView descriptor);

  // The memory that the last collect() left, and the memory or disk space that was taken since. Stacks counts its own.
  size_t footprint() const { return footprint_.load(std::memory_order_relaxed); }
  size_t growth() const { return growth_.load(std::memory_order_relaxed); }
  uint64_t generation() const { return generation_.load(std::memory_order_acquire); }
  void begin_generation();
  // Frees what was last used in an earlier generation and cannot be reached from `roots` or from `kept_pool`.
  void collect(const HashSet<uint64_t>& roots, const Type* kept_pool);

 private:
  // Its content follows it.
  struct Entry {
    ByteView content() const { return {reinterpret_cast<const uint8_t*>(this + 1), size}; }

    const Type* pool;
    Key key;
    size_t size = 0;
    uint64_t generation = 0;
    uint32_t holds = 0;
    bool reached = false;
    uint64_t content_hash = 0;  // 0 unless it is interned
  };
  using Allocator = PageAllocator<std::pair<uint64_t, Entry*>>;
  using Entries = tsl::robin_map<uint64_t, Entry*, ConstantIdHash, std::equal_to<>, Allocator>;
  using EntriesByContent = tsl::robin_map<uint64_t, Entry*, Hash, std::equal_to<>, Allocator>;

  static size_t footprint_of(const Entry& entry);
  static Entry* make_entry(Arena& arena, const Entry& head, ByteView content);
  Entry* find(const Type& pool, Key key) const;
  Key touch(Entry& entry, Hold hold);
  Entry& put(const Type& pool, Key key, ByteView encoded);
  void mirror(uint64_t pool, Key key, ByteView encoded);
  void rewrite_mirror();
  void stop_mirror(const Error& cause);

  Schema& schema_;
  std::atomic<uint64_t> generation_ = 1;
  std::atomic<size_t> footprint_ = 0;
  std::atomic<size_t> growth_ = 0;

  mutable SpinningMutex mutex_;
  std::unique_ptr<Arena> arena_ = std::make_unique<Arena>();  // collect() moves what stays to a new one
  Entries entries_;
  EntriesByContent by_content_;
  HashMap<uint64_t, Key> next_keys_;
  HashMap<uint64_t, std::vector<Key>> enumerations_;
  std::string mirror_directory_;
  std::optional<JournalLog> mirror_;
  std::optional<Error> failure_;
};

}  // namespace jfrnative
