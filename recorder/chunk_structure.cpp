#include "recorder/chunk_structure.h"

#include <algorithm>

#include "recorder/descriptor.h"
#include "repository/encoding.h"
#include "support/error.h"

namespace jfrnative {

bool is_linked_checkpoint(ByteView record, uint64_t position, uint64_t previous) {
  Reader in(record);
  in.skip_varints(4);  // size, type, start and duration
  return in.varint() == (previous == 0 ? 0 : previous - position) && !in.failed();
}

bool MetadataCheck::is_sound(ByteView record) {
  Reader in(record);
  in.skip_varints(5);  // size, type, start, duration and id
  const ByteView descriptor = in.take(in.remaining());
  if (!descriptor.empty() && std::ranges::equal(descriptor, last_descriptor_)) return true;
  try {
    Descriptor(descriptor).types();
  } catch (const Error&) {
    return false;
  }
  last_descriptor_.assign(descriptor.begin(), descriptor.end());
  return true;
}

}  // namespace jfrnative
