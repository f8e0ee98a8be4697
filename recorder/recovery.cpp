#include "recorder/recovery.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "recorder/chunk_writer.h"
#include "recorder/references.h"
#include "repository/journal_reader.h"
#include "support/error.h"

namespace jfrnative {
namespace {

namespace fs = std::filesystem;

constexpr size_t kCopyStep = 1 << 20;
// Readers take equal ids for equal metadata, and the earlier chunks have the dead process's.
constexpr uint64_t kFirstRecoveredMetadataId = uint64_t{1} << 40;

std::optional<ChunkHeader> read_header(const File& file, uint64_t offset) {
  std::array<uint8_t, ChunkHeader::kSize> bytes{};
  return ChunkHeader::decode(std::span(bytes).first(file.read_at(offset, bytes)));
}

std::vector<std::string> chunk_files(const std::string& directory) {
  std::vector<std::string> paths;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(directory, unreadable)) {
    // JDK 11 calls the open chunk ".part".
    const fs::path extension = entry.path().extension();
    if (entry.is_regular_file(unreadable) && (extension == ".jfr" || extension == ".part"))
      paths.push_back(entry.path());
  }
  return paths;
}

class Recovery {
 public:
  Recovery(const File& out, const std::function<void(uint64_t, uint64_t)>& progress) : out_(out), progress_(progress) {}

  RecoveryReport run(const std::string& input) && {
    std::vector<std::pair<int64_t, std::string>> files;
    for (std::string& path : fs::is_directory(input) ? chunk_files(input) : std::vector{input}) {
      try {
        const File file(path, O_RDONLY);
        total_ += file.size();
        files.emplace_back(read_header(file, 0).value_or(ChunkHeader()).start.epoch_nanos, std::move(path));
      } catch (const Error& error) {
        complain(error.what());
      }
    }
    std::ranges::sort(files);

    std::optional<JournalReader> journal = open_journal(input);
    const std::string open_chunk = journal ? input + "/" + journal->chunk_name() : "";
    for (const auto& [start, path] : files) {
      if (fs::path(path).filename() != fs::path(open_chunk).filename()) salvage(path);
    }
    if (journal && !complete(*journal, open_chunk) && fs::is_regular_file(open_chunk)) salvage(open_chunk);
    out_.resize(report_.bytes);
    return std::move(report_);
  }

 private:
  void complain(const std::string& problem) { report_.problems.push_back(problem); }

  std::optional<JournalReader> open_journal(const std::string& repository) {
    try {
      if (!JournalReader::exists(repository)) return std::nullopt;
      JournalReader journal(repository, [this](const std::string& problem) { complain(problem); });
      if (!journal.chunk_name().empty()) return journal;
    } catch (const Error& error) {
      complain(error.what());
    }
    return std::nullopt;
  }

  // Copies the file's chunks as far as their headers say that they are complete.
  void salvage(const std::string& path) {
    const File file(path, O_RDONLY);
    const uint64_t size = file.size();
    Bytes buffer(kCopyStep);
    uint64_t offset = 0;
    for (std::optional<ChunkHeader> header; (header = read_header(file, offset)); offset += header->size) {
      const auto is_inside = [&](uint64_t position) {
        return position >= ChunkHeader::kSize && position < header->size;
      };
      if (header->size > size - offset || !is_inside(header->metadata) || !is_inside(header->last_checkpoint)) break;
      header->generation = ChunkHeader::kFinished;
      out_.write_at(report_.bytes, header->encode());
      for (uint64_t done = ChunkHeader::kSize; done < header->size; done += kCopyStep) {
        const auto piece = std::span(buffer).first(std::min<uint64_t>(kCopyStep, header->size - done));
        if (file.read_at(offset + done, piece) != piece.size()) throw Error("{} shrank while it was read", path);
        out_.write_at(report_.bytes + done, piece);
        progress_(report_.bytes + done, total_);
      }
      report_.bytes += header->size;
      report_.chunks++;
    }
    if (size - offset > ChunkHeader::kSize) {
      complain(fmt::format("the last {} bytes of {} are not a complete chunk, and are left out", size - offset, path));
    }
  }

  bool load_log(const JournalReader& journal) {
    try {
      journal.read_log([&](uint32_t pool, uint64_t key, ByteView bytes) {
        if (pool != journal::kMetadataPool) {
          if (const Type* type = schema_.find(pool); type != nullptr && is_whole(*type, bytes)) {
            constants_.define(*type, key, bytes);
          }
        } else if (key == journal::kWholeMetadata) {
          schema_.store(bytes);
        } else {
          schema_.add_stray(bytes);
        }
      });
    } catch (const Error& error) {
      complain(error.what());
    }
    return schema_.is_stored();
  }

  static bool is_whole(const Type& type, ByteView constant) {
    Reader in(constant);
    auto ignore = [](const Type&, Key) {};
    visit_slot_references(type.slots.data(), type.slots.size(), in, ignore);
    return !in.failed() && in.remaining() == 0;
  }

  // The leading whole records. Notes the latest time among them.
  ByteView whole_records(ByteView records, uint64_t& count) {
    size_t done = 0;
    for (; done < records.size(); count++) {
      Reader in(records.subspan(done));
      const uint64_t size = in.varint();
      const uint64_t type = in.varint();
      const auto ticks = static_cast<int64_t>(in.varint());
      if (in.failed() || size < 3 || size > records.size() - done) break;
      if (type > kCheckpointTypeId && schema_.find(type) == nullptr) break;
      last_ticks_ = std::max(last_ticks_, ticks);
      done += size;
    }
    return records.first(done);
  }

  // Writes the chunk that was open: what its file has, then what the buffers have, through the usual writer.
  bool complete(const JournalReader& journal, const std::string& path) {
    if (!load_log(journal)) return false;
    const journal::Position& position = journal.position();
    const Type* header_pool = schema_.core().chunk_header;
    ChunkWriter writer(schema_, constants_,
                       ChunkFile(File(dup(out_.descriptor()), out_.path()), report_.bytes, position.chunk_start,
                                 header_pool == nullptr ? std::nullopt : std::optional(header_pool->id)),
                       std::chrono::milliseconds(0));
    last_ticks_ = position.chunk_start.ticks;
    if (fs::is_regular_file(path)) copy_written_part(path, position, writer);
    if (writer.file().header().size != position.chunk_size) {
      complain(fmt::format("{} is missing or damaged from byte {} on", path, writer.file().header().size));
    }
    journal.read_blocks([&](ByteView events) {
      const ByteView whole = whole_records(events, report_.events_from_buffers);
      if (whole.size() != events.size()) complain("a buffer of the journal is damaged, and its end is left out");
      writer.write_events({&whole, 1});
    });
    const auto elapsed = static_cast<uint64_t>(last_ticks_) - position.chunk_start.ticks;
    writer.publish({static_cast<int64_t>(position.chunk_start.epoch_nanos + elapsed), last_ticks_},
                   ChunkFile::Stage::kFinishRepository);
    report_.bytes += writer.file().header().size;
    report_.chunks++;
    return report_.used_journal = true;
  }

  void copy_written_part(const std::string& path, const journal::Position& position, ChunkWriter& writer) {
    const File file(path, O_RDONLY);
    const Mapping chunk = Mapping::read_only(file, 0, std::min(file.size(), position.chunk_size));
    if (chunk.size() <= ChunkHeader::kSize) return;
    uint64_t count = 0;
    const ByteView records = whole_records(chunk.bytes().subspan(ChunkHeader::kSize), count);
    writer.write_events({&records, 1});
    // The records keep their offsets, and the earlier checkpoints have constants that the log may have dropped since.
    if (position.last_checkpoint < writer.file().header().size)
      writer.file().continue_checkpoints(position.last_checkpoint);
  }

  const File& out_;
  const std::function<void(uint64_t, uint64_t)>& progress_;
  Schema schema_{kFirstRecoveredMetadataId};
  Constants constants_{schema_};
  RecoveryReport report_;
  uint64_t total_ = 0;
  int64_t last_ticks_ = 0;
};

}  // namespace

std::vector<std::string> find_repositories(const std::string& directory) {
  if (JournalReader::exists(directory)) return {directory};
  std::vector<std::string> found;
  for (const auto& entry : fs::directory_iterator(directory)) {
    // jdk.jfr names a repository by the date and the process, with digits and underscores only.
    const bool has_repository_name =
        entry.path().filename().string().find_first_not_of("0123456789_") == std::string::npos;
    if (JournalReader::exists(entry.path()) || (has_repository_name && !chunk_files(entry.path()).empty())) {
      found.push_back(entry.path());
    }
  }
  if (found.empty() && !chunk_files(directory).empty()) return {directory};
  std::ranges::sort(found);
  return found;
}

RecoveryReport recover(const std::string& input, const File& out,
                       const std::function<void(uint64_t, uint64_t)>& progress) {
  return Recovery(out, progress).run(input);
}

}  // namespace jfrnative
