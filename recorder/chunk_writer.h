#pragma once

#include <array>
#include <chrono>
#include <map>
#include <span>

#include "recorder/constants.h"
#include "recorder/thread_constants.h"
#include "repository/chunk_file.h"

namespace jfrnative {

// Fills one chunk. It reads the keys out of the events that it is given and writes just those constants, so the chunk
// stands alone however long ago a thread took a key. A call that throws may be tried again.
class ChunkWriter {
 public:
  // `patience` is how long to wait for a string whose key is used before it is defined: on JDK 11 and 17, Java lets
  // other threads see a key before it tells us.
  ChunkWriter(Schema& schema, const Constants& constants, File file, uint64_t offset, Moment start,
              std::chrono::milliseconds patience);

  ChunkFile& file() { return file_; }
  std::span<const uint64_t> event_types() const { return event_type_ids_; }

  // Returns how many there were.
  uint64_t write_events(std::span<const ByteView> events);
  // Writes the constants that the events so far need, and that are defined by now.
  void write_constants(int64_t ticks);
  void publish(Moment now, ChunkFile::Stage stage);

 private:
  struct Wanted {
    const Type* pool;
    Key key;
  };
  struct Pool {
    uint64_t count = 0;
    Bytes entries;
  };

  void want(const Type& pool, Key key) {
    const uint64_t id = constant_id(pool, key);
    uint64_t& recent = recent_[(key * 8 + pool.id) % recent_.size()];
    if (recent != id) want_if_new(pool, key, recent = id);
  }
  void want_if_new(const Type& pool, Key key, uint64_t id);
  const Type* event_type(uint64_t id);
  bool copy(const Wanted& wanted, Bytes& out);
  void gather();
  bool gather(const Wanted& wanted);

  Schema& schema_;
  const Constants& constants_;
  ChunkFile file_;
  std::chrono::milliseconds patience_;
  ThreadConstants threads_;
  Key group_of_unnamed_ = 0;

  HashMap<uint64_t, const Type*> event_types_;
  std::vector<uint64_t> event_type_ids_;
  uint64_t metadata_id_ = 0;

  std::array<uint64_t, 4096> recent_{};  // answers most look-ups in `seen_`
  tsl::robin_set<uint64_t, ConstantIdHash> seen_;
  HashSet<uint64_t> seen_enumerations_;
  std::vector<Wanted> wanted_;
  std::vector<Wanted> undefined_strings_;
  std::map<uint64_t, Pool> gathered_;
};

}  // namespace jfrnative
