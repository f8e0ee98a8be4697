#include "recorder/live_chunk.h"

#include <fcntl.h>

#include "recorder/encoder.h"
#include "repository/encoding.h"

namespace jfrnative {
namespace {

constexpr std::chrono::milliseconds kPatienceForStrings(1000);

}  // namespace

LiveChunk::LiveChunk(Schema& schema, const Constants& constants, Storage& storage, const std::string& path,
                     Moment start, uint64_t& reported_loss)
    : storage_(storage),
      reported_loss_(reported_loss),
      writer_(schema, constants, File(path, O_WRONLY | O_CREAT | O_NOFOLLOW), 0, start, kPatienceForStrings) {}

template <typename Write>
bool LiveChunk::attempt(Write write) {
  try {
    write();
    return true;
  } catch (const Error& error) {
    storage_.warnings().report(error);
    return false;
  }
}

uint64_t LiveChunk::write_events(std::span<const ByteView> events, size_t size) {
  uint64_t count = 0;
  if (attempt([&] { count = writer_.write_events(events); })) {
    written_.event_bytes += size;
  } else {
    storage_.count_loss(size);
  }
  return count;
}

void LiveChunk::write_constants(int64_t ticks) {
  attempt([&] { writer_.write_constants(ticks); });
}

void LiveChunk::write_loss(const EventType& type, int64_t ticks) {
  const uint64_t total = storage_.lost_bytes();
  const uint64_t amount = total - reported_loss_ - written_.reported_loss;
  if (amount == 0 || !type.enabled()) return;
  Bytes body;
  append_varint(body, type.layout()->id);
  Encoder(*type.layout(), std::array<std::string_view, 3>{"startTime", "amount", "total"})
      .append(body, std::array<Value, 3>{ticks, amount, total});
  Bytes event = record_size_prefix(body.size());
  append_bytes(event, body);
  if (attempt([&] { writer_.write_events(std::array{ByteView(event)}); })) written_.reported_loss += amount;
}

bool LiveChunk::publish(Moment now, ChunkFile::Stage stage) {
  if (!attempt([&] { writer_.publish(now, stage); })) return false;
  published_ = written_;
  return true;
}

void LiveChunk::finish(Moment now, ChunkFile::Stage stage) {
  if (!publish(now, stage)) writer_.file().abandon(now);
  storage_.count_loss(written_.event_bytes - published_.event_bytes);
  reported_loss_ += published_.reported_loss;
}

void LiveChunk::finish_deleted(Moment now) {
  storage_.warnings().report(Error("{} was deleted", file().path()).with_code(ENOENT));
  writer_.file().abandon(now);  // a stream may have it open, and wait for its end
  storage_.count_loss(written_.event_bytes);
}

}  // namespace jfrnative
