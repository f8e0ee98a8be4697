#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "recorder/backing.h"
#include "recorder/clock.h"
#include "recorder/live_chunk.h"

namespace jfrnative {

// Moves committed events from the blocks to chunks, or keeps the newest of them while there is no chunk. It stops no
// thread that records. Thread-safe. A disk that fails gives one warning and a count of what was lost, not an exception.
class Output {
 public:
  Output(const Clock& clock, Schema& schema, Constants& constants, Storage& storage, const EventType& data_loss);

  void set_repository(std::string directory);
  void set_memory_size(size_t bytes);
  void set_chunk_size(uint64_t bytes) { chunk_size_limit_ = bytes; }
  // While recording, this finishes the chunk at once. Without a path, events stay in memory.
  void set_path(std::optional<std::string> path);
  void mark_chunk_final() { chunk_is_final_ = true; }
  void begin();
  void end();
  void remove_journal();
  // Shows streams what has been committed. False if there is no chunk.
  bool flush();

  // What has gone to chunks since the start.
  struct Totals {
    std::atomic<uint64_t> events, event_bytes, chunks;
  };
  const Totals& totals() const { return totals_; }

  bool is_recording() const { return recording_; }
  int64_t chunk_start_nanos() const { return chunk_start_nanos_; }
  // Whether Java is to begin a new chunk now, and what to call if it then cannot.
  bool ask_for_rotation();
  void forgo_rotation() { rotation_ = Rotation::kNotDue; }
  // True once for each chunk that fills.
  bool take_full_chunk_notice() { return full_chunk_notice_.load() && full_chunk_notice_.exchange(false); }

  // For the recorder's own thread.
  void write_full_blocks();
  // Once a second: takes up again what the disk has refused, and frees unused blocks.
  void keep_house();
  // Frees the constants that no event in a block refers to. See Constants::collect.
  void collect_constants(const Type* kept_pool);

 private:
  enum class Rotation { kNotDue, kDue, kAsked };

  const ChunkFile* file() { return chunk_ ? &chunk_->file() : nullptr; }
  void drain(bool retired_only);
  void write_batch(std::span<const BlockPool::Drainable> blocks);
  void want_rotation();
  void mark_boundary();
  void open_chunk();
  void reopen_chunk();
  // Lets go of a chunk that someone has deleted.
  bool has_chunk();
  void close_chunk();

  const Clock& clock_;
  Schema& schema_;
  Constants& constants_;
  Storage& storage_;
  const EventType& data_loss_;

  Totals totals_;
  std::atomic<bool> recording_ = false;
  std::atomic<int64_t> chunk_start_nanos_ = 0;
  std::atomic<uint64_t> chunk_size_limit_ = 12 << 20;
  std::atomic<Rotation> rotation_ = Rotation::kNotDue;
  std::atomic<bool> chunk_is_final_ = false;
  std::atomic<bool> full_chunk_notice_ = false;

  std::mutex mutex_;
  size_t memory_size_ = 10 << 20;
  std::optional<std::string> path_;
  Moment boundary_;
  std::optional<LiveChunk> chunk_;
  bool chunk_was_deleted_ = false;
  Backing backing_{constants_, storage_};
  uint64_t batch_ = 0;
  uint64_t reported_loss_ = 0;
  WarnOnce clock_warning_;
};

}  // namespace jfrnative
