#include "recorder/chunk_writer.h"

#include <thread>

#include "recorder/references.h"

namespace jfrnative {

namespace {

std::optional<uint64_t> header_pool_of(const Schema& schema) {
  const Type* type = schema.core().chunk_header;
  return type == nullptr ? std::nullopt : std::optional(type->id);
}

}  // namespace

ChunkWriter::ChunkWriter(Schema& schema, const Constants& constants, File file, uint64_t offset, Moment start,
                         std::chrono::milliseconds patience)
    : schema_(schema),
      constants_(constants),
      file_(std::move(file), offset, start, header_pool_of(schema)),
      patience_(patience),
      threads_(schema) {}

const Type* ChunkWriter::event_type(uint64_t id) {
  if (const auto known = event_types_.find(id); known != event_types_.end()) return known->second;
  const Type* type = schema_.find(id);
  if (type != nullptr) {
    event_types_[id] = type;
    event_type_ids_.push_back(id);
  }
  return type;
}

void ChunkWriter::want_if_new(const Type& pool, Key key, uint64_t id) {
  // Some readers keep only an enumeration's first checkpoint, so that one has all of its values.
  if (pool.is_enumeration && seen_enumerations_.insert(pool.id).second) {
    for (const Key other : constants_.enumeration_keys(pool)) want_if_new(pool, other, constant_id(pool, other));
  }
  if (seen_.insert(id).second) wanted_.push_back({&pool, key});
}

uint64_t ChunkWriter::write_events(std::span<const ByteView> events) {
  file_.append(events);  // first, so that events which a full disk refuses leave nothing behind
  uint64_t count = 0;
  for (const ByteView piece : events) {
    visit_event_references(
        piece, [this](uint64_t id) { return event_type(id); }, [this](const Type& pool, Key key) { want(pool, key); },
        &count);
  }
  return count;
}

bool ChunkWriter::copy(const Wanted& wanted, Bytes& out) {
  if (constants_.copy(*wanted.pool, wanted.key, out)) return true;
  if (wanted.pool != &schema_.core().thread || wanted.key == 0) return false;
  if (group_of_unnamed_ == 0) group_of_unnamed_ = threads_.group_of_unnamed(constants_);
  if (group_of_unnamed_ != 0) threads_.append_unnamed(out, wanted.key, group_of_unnamed_);
  return group_of_unnamed_ != 0;
}

bool ChunkWriter::gather(const Wanted& wanted) {
  Pool& pool = gathered_[wanted.pool->id];
  const size_t entry_start = pool.entries.size();
  append_varint(pool.entries, wanted.key);
  const size_t content_start = pool.entries.size();
  if (!copy(wanted, pool.entries)) {
    pool.entries.resize(entry_start);
    return false;
  }
  pool.count++;
  Reader in(ByteView(pool.entries).subspan(content_start));
  auto visit = [this](const Type& other, Key key) { want(other, key); };
  visit_references(*wanted.pool, in, visit);
  return true;
}

void ChunkWriter::gather() {
  std::erase_if(undefined_strings_, [this](const Wanted& wanted) { return gather(wanted); });
  while (!wanted_.empty()) {
    const Wanted wanted = wanted_.back();
    wanted_.pop_back();
    if (!gather(wanted) && wanted.pool == &schema_.core().string) undefined_strings_.push_back(wanted);
  }
}

void ChunkWriter::write_constants(int64_t ticks) {
  gather();
  std::erase_if(gathered_, [](const auto& entry) { return entry.second.count == 0; });
  if (gathered_.empty()) return;
  std::vector<Bytes> headers(1 + gathered_.size());
  append_varint(headers.front(), gathered_.size());
  std::vector<ByteView> pieces{headers.front()};
  for (auto header = headers.begin() + 1; const auto& [id, pool] : gathered_) {
    append_varint(*header, id);
    append_varint(*header, pool.count);
    pieces.emplace_back(*header++);
    pieces.emplace_back(pool.entries);
  }
  file_.append_checkpoint(ticks, pieces);
  gathered_.clear();
}

void ChunkWriter::publish(Moment now, ChunkFile::Stage stage) {
  // Remote streams take the metadata in as it comes, so it goes before the constants.
  const Schema::Metadata metadata = schema_.metadata_for(event_type_ids_);
  if (metadata.id != metadata_id_) file_.append_metadata(now.ticks, metadata.id, *metadata.descriptor);
  metadata_id_ = metadata.id;

  gather();
  for (auto left = patience_; !undefined_strings_.empty() && left.count() > 0; left--) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    gather();
  }
  write_constants(now.ticks);
  file_.publish(now, stage);
}

}  // namespace jfrnative
