#pragma once

#include "recorder/chunk_writer.h"
#include "recorder/event_types.h"
#include "recorder/storage.h"

namespace jfrnative {

// The chunk that is being written, on a disk that may fail. A failure gives a warning, and a count of the events that
// it cost. Counts reach the chunk as jdk.DataLoss, which no buffer holds, so each lost byte is reported exactly once.
class LiveChunk {
 public:
  // Throws an Error if the file cannot be begun. `reported_loss` is what the finished chunks report, and is kept so.
  LiveChunk(Schema& schema, const Constants& constants, Storage& storage, const std::string& path, Moment start,
            uint64_t& reported_loss);

  const ChunkFile& file() { return writer_.file(); }
  std::span<const uint64_t> event_types() const { return writer_.event_types(); }

  // Returns how many events were written.
  uint64_t write_events(std::span<const ByteView> events, size_t size);
  void write_constants(int64_t ticks);
  void write_loss(const EventType& type, int64_t ticks);
  bool publish(Moment now, ChunkFile::Stage stage);
  // One of these two comes last.
  void finish(Moment now, ChunkFile::Stage stage);
  void finish_deleted(Moment now);

 private:
  struct Contents {
    uint64_t event_bytes = 0;
    uint64_t reported_loss = 0;
  };

  template <typename Write>
  bool attempt(Write write);

  Storage& storage_;
  uint64_t& reported_loss_;
  ChunkWriter writer_;
  Contents written_;
  Contents published_;
};

}  // namespace jfrnative
