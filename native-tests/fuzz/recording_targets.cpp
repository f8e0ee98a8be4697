#include <fcntl.h>

#include "recorder/recovery.h"
#include "recorder/references.h"
#include "recorder/schema.h"
#include "targets.h"

namespace jfrnative::fuzz {
namespace {

// recover() may throw only if it cannot write, so nothing is caught. What it wrote must itself be sound.
bool recovers(const std::string& input) {
  const File out(scratch("recovered.jfr"), O_RDWR | O_CREAT | O_TRUNC);
  const RecoveryReport first = recover(input, out);
  require(first.bytes == out.size(), "the report has the size of the output");
  if (first.chunks == 0) return false;
  const RecoveryReport second = recover(out.path(), File(scratch("again.jfr"), O_RDWR | O_CREAT | O_TRUNC));
  require(second.problems.empty() && second.bytes == first.bytes, "a recovered recording is undamaged");
  return true;
}

}  // namespace

// The whole metadata, one stray type, a later version of the whole, and events.
bool metadata(ByteView input) {
  const auto parts = parts_of(input, 4);
  accepts([&] {
    const Bytes encoded = Descriptor(bytes_of(parts[0])).encode();
    require(accepts([&] { Descriptor(encoded).types(); }), "encoded metadata can be read");
  });
  Schema schema;
  accepts([&] { schema.store(bytes_of(parts[0])); });
  accepts([&] { schema.add_stray(bytes_of(parts[1])); });
  accepts([&] { schema.store(bytes_of(parts[2])); });
  if (!schema.is_stored()) return false;

  std::vector<uint64_t> ids;
  const auto type_of = [&](uint64_t id) { return schema.find(ids.emplace_back(id)); };
  visit_event_references(bytes_of(parts[3]), type_of, [](const Type&, Key) {});
  accepts([&] { schema.metadata_for(ids); });
  return true;
}

// The state, the log, one buffer and the open chunk.
bool journal(ByteView input) {
  constexpr size_t kBlockSize = 1024;
  const auto parts = parts_of(input, 4);
  put("repository/journal/state", parts[0]);
  put("repository/journal/log", parts[1]);
  std::string blocks(parts[2]);
  // Most changes would otherwise only leave the last block cut short.
  if (blocks.size() % 16 != 1) blocks.resize((blocks.size() + kBlockSize - 1) / kBlockSize * kBlockSize);
  put(fmt::format("repository/journal/buffers-1-{}", kBlockSize), blocks);
  put("repository/00001.jfr", parts[3]);
  return recovers(scratch("repository"));
}

bool recording(ByteView input) {
  return recovers(put("recording.jfr", text_of(input)));
}

}  // namespace jfrnative::fuzz
