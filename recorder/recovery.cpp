#include "recorder/recovery.h"

#include <fcntl.h>

#include <algorithm>
#include <filesystem>

#include "recorder/chunk_structure.h"
#include "recorder/chunk_writer.h"
#include "recorder/references.h"
#include "repository/folders.h"
#include "repository/journal_reader.h"
#include "support/error.h"

namespace jfrnative {
namespace {

// Readers take equal ids for equal metadata, and the earlier chunks have the dead process's.
constexpr uint64_t kFirstRecoveredMetadataId = uint64_t{1} << 40;

// The chunk that was open when its process ended.
class OpenChunk {
 public:
  // Throws an Error if the journal is of no use.
  OpenChunk(const std::string& repository, RecoveryReport& report)
      : report_(report),
        journal_(repository, [&report](const std::string& problem) { report.problems.push_back(problem); }) {
    if (name().empty()) return;
    journal_.read_log([this](uint32_t pool, uint64_t key, ByteView bytes) { load(pool, key, bytes); });
    if (!schema_.is_stored()) throw Error("the journal of {} has no sound metadata", repository);
  }

  // Empty if there was none.
  std::string name() const { return journal_.chunk_name(); }

  // Writes what its file has, then what the buffers have, through the usual writer.
  void complete(const std::string& path, const File& out) {
    const journal::Position& position = journal_.position();
    ChunkWriter writer(schema_, constants_, out.duplicate(), report_.bytes, position.chunk_start,
                       std::chrono::milliseconds(0));
    last_ticks_ = position.chunk_start.ticks;
    copy_written_part(path, writer);
    if (writer.file().header().size != position.chunk_size) {
      complain(fmt::format("{} is missing or damaged from byte {} on", path, writer.file().header().size));
    }
    const uint64_t written_events = report_.events;
    journal_.read_blocks([&](ByteView events) { copy_buffer(events, writer); });
    if (untyped_events_ > 0) complain(fmt::format("events of unknown types are left out: {}", untyped_events_));
    report_.events_from_buffers = report_.events - written_events;
    const uint64_t elapsed = std::min(static_cast<uint64_t>(last_ticks_) - position.chunk_start.ticks, kLongestChunk);
    writer.publish({static_cast<int64_t>(position.chunk_start.epoch_nanos + elapsed), last_ticks_},
                   ChunkFile::Stage::kFinishRepository);
    report_.bytes += writer.file().header().size;
    report_.chunks++;
    report_.used_journal = true;
  }

 private:
  static constexpr uint64_t kLongestChunk = uint64_t{1} << 60;

  void complain(const std::string& problem) { report_.problems.push_back(problem); }

  void load(uint32_t pool, uint64_t key, ByteView bytes) {
    try {
      if (pool == journal::kMetadataPool) {
        return key == journal::kWholeMetadata ? schema_.store(bytes) : schema_.add_stray(bytes);
      }
      const Type* type = schema_.find(pool);
      if (type == nullptr || !is_whole(*type, Reader(bytes))) throw Error("a constant is damaged");
      constants_.define(*type, key, bytes);
    } catch (const Error& error) {
      if (!std::exchange(has_bad_record_, true)) complain(fmt::format("in the journal's log, {}", error.what()));
    }
  }

  static bool is_whole(const Type& type, Reader in) {
    auto ignore = [](const Type&, Key) {};
    visit_slot_references(type.slots.data(), type.slots.size(), in, ignore);
    return !in.failed() && in.remaining() == 0;
  }

  // The leading sound records. Counts the events, and notes the latest time. Only a chunk has checkpoints and
  // metadata, and for it `checkpoint` is given, to get the offset of the last one.
  ByteView whole_records(ByteView records, uint64_t* checkpoint) {
    size_t done = 0;
    const Type* type = nullptr;
    while (done < records.size()) {
      const uint64_t size = Reader(records.subspan(done)).varint();
      if (size > records.size() - done) break;
      const ByteView record = records.subspan(done, size);
      Reader in(record);
      in.skip_varints(1);
      const uint64_t id = in.varint();
      const auto ticks = static_cast<int64_t>(Reader(in).varint());
      if (in.remaining() == 0) break;
      if (id > kCheckpointTypeId) {
        if (type == nullptr || type->id != id) type = schema_.find(id);
        if (type == nullptr || !is_whole(*type, in)) break;
        report_.events++;
      } else if (checkpoint != nullptr && id == kCheckpointTypeId) {
        if (!is_linked_checkpoint(record, ChunkHeader::kSize + done, *checkpoint)) break;
        *checkpoint = ChunkHeader::kSize + done;
      } else if (checkpoint == nullptr || !metadata_check_.is_sound(record)) {
        break;
      }
      last_ticks_ = std::max(last_ticks_, ticks);
      done += size;
    }
    return records.first(done);
  }

  // A disk that stalls can keep a new type out of the journal, which is no reason to lose the events after its own.
  void copy_buffer(ByteView events, ChunkWriter& writer) {
    for (;; untyped_events_++) {
      const ByteView whole = whole_records(events, nullptr);
      writer.write_events({&whole, 1});
      events = events.subspan(whole.size());
      if (events.empty()) return;
      Reader next(events);
      const uint64_t size = next.varint();
      const uint64_t id = next.varint();
      if (size < 2 || size > events.size() || id <= kCheckpointTypeId || schema_.find(id) != nullptr) {
        return complain("a buffer of the journal is damaged, and its end is left out");
      }
      events = events.subspan(size);
    }
  }

  void copy_written_part(const std::string& path, ChunkWriter& writer) {
    Mapping chunk;
    try {
      const File file(path, O_RDONLY | O_NONBLOCK);
      chunk = Mapping::read_only(file, 0, std::min(file.size(), journal_.position().chunk_size));
    } catch (const Error& error) {
      complain(error.what());
    }
    if (chunk.size() <= ChunkHeader::kSize) return;
    uint64_t checkpoint = 0;
    const ByteView records = whole_records(chunk.bytes().subspan(ChunkHeader::kSize), &checkpoint);
    writer.write_events({&records, 1});
    // The records keep their offsets, and the earlier checkpoints have constants that the log may have dropped since.
    writer.file().continue_checkpoints(checkpoint);
  }

  RecoveryReport& report_;
  JournalReader journal_;
  Schema schema_{kFirstRecoveredMetadataId};
  Constants constants_{schema_};
  MetadataCheck metadata_check_;
  int64_t last_ticks_ = 0;
  uint64_t untyped_events_ = 0;
  bool has_bad_record_ = false;
};

}  // namespace

RecoveryReport recover(const std::string& input, const File& out, const Progress& progress) {
  RecoveryReport report;
  std::optional<OpenChunk> open_chunk;
  try {
    if (JournalReader::exists(input) && open_chunk.emplace(input, report).name().empty()) open_chunk.reset();
  } catch (const Error& error) {
    report.problems.push_back(fmt::format("{}; only what was flushed is recovered", error.what()));
  }
  std::vector<std::string> paths = std::filesystem::is_directory(input) ? chunk_files(input) : std::vector{input};
  if (open_chunk) {
    std::erase_if(paths, [&](const std::string& path) { return path.ends_with("/" + open_chunk->name()); });
  }
  salvage_chunks(std::move(paths), out, report, progress);
  if (open_chunk) open_chunk->complete(std::filesystem::path(input) / open_chunk->name(), out);
  return report;
}

}  // namespace jfrnative
