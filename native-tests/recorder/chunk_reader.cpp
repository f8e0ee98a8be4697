#include "chunk_reader.h"

#include <bit>

#include "recorder/schema.h"
#include "repository/chunk_file.h"
#include "repository/encoding.h"
#include "support/error.h"

namespace jfrnative::test {
namespace {

class ChunkReader {
 public:
  ChunkReader(ByteView chunk, const ChunkHeader& header) : chunk_(chunk) {
    Reader metadata = record_at(header.metadata, kMetadataTypeId);
    metadata.skip_varints(3);
    schema_.store(metadata.take(metadata.remaining()));
    for (uint64_t offset = header.last_checkpoint, back = 1; back != 0; offset += back) {
      Reader in = record_at(offset, kCheckpointTypeId);
      in.skip_varints(2);
      back = in.varint();
      in.byte();
      read_pools(in);
    }
  }

  void read_events(std::vector<Event>& events) {
    for (uint64_t offset = ChunkHeader::kSize; offset < chunk_.size();
         offset += Reader(chunk_.subspan(offset)).varint()) {
      Reader peek(chunk_.subspan(offset));
      peek.varint();
      const uint64_t id = peek.varint();
      if (id <= kCheckpointTypeId) continue;
      Reader in = record_at(offset, id);
      Event& event = events.emplace_back(Event{{"", type(id).name}});
      for (const Slot& slot : type(id).slots) event[slot.name] = value(slot, in, true);
      expect_end(in);
    }
  }

 private:
  static void expect_end(const Reader& in) {
    if (in.failed() || in.remaining() != 0) throw Error("a record's size does not match its content");
  }

  const Type& type(uint64_t id) const {
    if (const Type* found = schema_.find(id)) return *found;
    throw Error("the type {} is not in the metadata", id);
  }

  Reader record_at(uint64_t offset, uint64_t type_id) const {
    if (offset >= chunk_.size()) throw Error("the offset {} is outside the chunk", offset);
    Reader outer(chunk_.subspan(offset));
    Reader in(Reader(chunk_.subspan(offset)).take(outer.varint()));
    in.varint();
    if (in.varint() != type_id || in.failed()) throw Error("no record of type {} at {}", type_id, offset);
    return in;
  }

  void read_pools(Reader& in) {
    for (uint64_t pools = in.varint(); pools > 0; pools--) {
      const Type& pool = type(in.varint());
      uint64_t count = in.varint();
      if (count == 0) throw Error("the pool {} is empty", pool.name);
      for (; count > 0 && !in.failed(); count--) {
        const Key key = in.varint();
        const uint8_t* start = in.position();
        joined(pool, in, false);
        constants_[{pool.id, key}] = {start, in.position()};
      }
    }
    expect_end(in);
  }

  std::string joined(const Type& of, Reader& in, bool resolve) {
    std::string text;
    for (const Slot& slot : of.slots) text += (&slot == of.slots.data() ? "" : "/") + value(slot, in, resolve);
    return text;
  }

  std::string constant(const Type& pool, Key key, bool resolve) {
    const auto found = constants_.find({pool.id, key});
    if (!resolve || found == constants_.end()) return key == 0 ? "null" : "MISSING";
    Reader in(found->second);
    return joined(pool, in, true);
  }

  std::string value(const Slot& slot, Reader& in, bool resolve) {
    switch (slot.kind) {
      case Slot::Kind::kByte:
        return std::to_string(in.byte());
      case Slot::Kind::kShort:
      case Slot::Kind::kInt:
        return std::to_string(static_cast<int32_t>(in.varint()));
      case Slot::Kind::kLong:
        return std::to_string(static_cast<int64_t>(in.varint()));
      case Slot::Kind::kFloat:
        return fmt::format("{}", std::bit_cast<float>(static_cast<uint32_t>(in.big_endian(4))));
      case Slot::Kind::kDouble:
        return fmt::format("{}", std::bit_cast<double>(in.big_endian(8)));
      case Slot::Kind::kReference:
        return constant(*slot.type, in.varint(), resolve);
      case Slot::Kind::kString: {
        const auto encoding = static_cast<StringEncoding>(Reader(in).byte());
        if (encoding != StringEncoding::kPooled && encoding != StringEncoding::kNull) return in.string();
        in.byte();
        return encoding == StringEncoding::kNull ? "null" : constant(*slot.type, in.varint(), resolve);
      }
      case Slot::Kind::kArray:
        break;
    }
    std::string text;
    for (uint64_t left = in.varint(); left > 0 && !in.failed(); left--)
      text += "[" + joined(*slot.type, in, resolve) + "]";
    return text;
  }

  ByteView chunk_;
  Schema schema_;
  std::map<std::pair<uint64_t, Key>, ByteView> constants_;
};

}  // namespace

std::vector<Event> read_recording(const std::string& path) {
  const std::string file = read_file(path);
  std::vector<Event> events;
  for (ByteView rest = bytes_of(file); !rest.empty();) {
    const std::optional<ChunkHeader> header = ChunkHeader::decode(rest);
    if (!header || header->size > rest.size() || header->duration_nanos <= 0) throw Error("{} has a bad header", path);
    ChunkReader(rest.first(header->size), *header).read_events(events);
    if (header->generation != ChunkHeader::kFinished) break;
    rest = rest.subspan(header->size);
  }
  return events;
}

}  // namespace jfrnative::test
