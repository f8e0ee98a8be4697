#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "recorder/chunk_writer.h"
#include "recorder/clock.h"
#include "recorder/storage.h"
#include "repository/journal.h"

namespace jfrnative {

// Moves committed events from the blocks to chunks, or keeps the newest of them while there is no chunk. It stops no
// thread that records. Thread-safe. A disk that fails gives one warning and a count of what was lost, not an exception.
class Output {
 public:
  Output(const Clock& clock, Schema& schema, Constants& constants, Storage& storage);

  void set_repository(std::string directory);
  void set_memory_size(size_t bytes);
  void set_chunk_size(uint64_t bytes) { chunk_size_limit_ = bytes; }
  // While recording, this finishes the chunk at once. Without a path, events stay in memory.
  void set_path(std::optional<std::string> path);
  void mark_chunk_final();
  void begin();
  void end();
  void remove_journal();
  // Shows streams what has been committed.
  void flush();

  // What has gone to chunks since the start.
  struct Totals {
    std::atomic<uint64_t> events, event_bytes, chunks;
  };
  const Totals& totals() const { return totals_; }

  bool is_recording() const { return recording_; }
  int64_t chunk_start_nanos() const { return chunk_start_nanos_; }
  bool chunk_is_full() const { return chunk_is_full_; }
  // True once for each chunk that fills.
  bool take_full_chunk_notice() { return full_chunk_notice_.load() && full_chunk_notice_.exchange(false); }

  // For the recorder's own thread.
  void write_full_blocks();
  void trim();
  // Frees the constants that no event in a block refers to. See Constants::collect.
  void collect_constants(const Type* kept_pool);

 private:
  void drain(bool retired_only);
  void write_batch(std::span<const BlockPool::Drainable> blocks);
  void drop_oldest();
  void open_chunk();
  void finish_chunk();
  void choose_backing();
  void mark_boundary();
  template <typename Write>
  bool attempt(Write write);

  const Clock& clock_;
  Schema& schema_;
  Constants& constants_;
  Storage& storage_;

  Totals totals_;
  std::atomic<bool> recording_ = false;
  std::atomic<int64_t> chunk_start_nanos_ = 0;
  std::atomic<uint64_t> chunk_size_limit_ = 12 << 20;
  std::atomic<bool> chunk_is_full_ = false;
  std::atomic<bool> full_chunk_notice_ = false;

  std::mutex mutex_;
  std::string repository_;
  size_t memory_size_ = 10 << 20;
  std::optional<std::string> path_;
  bool chunk_is_final_ = false;
  Moment boundary_;
  std::optional<ChunkWriter> chunk_;
  std::optional<Journal> journal_;
  bool journaling_ = false;
  uint64_t batch_ = 0;
  WarnOnce disk_warning_;
  WarnOnce journal_warning_;
};

}  // namespace jfrnative
