#pragma once

#include <cstdint>

#include "support/bytes.h"

namespace jfrnative {

// Checks, in a chunk that may be damaged, the two kinds of record without which readers refuse all of it.

// `record` needs only its start. `previous` is the position of the checkpoint before it, or 0.
bool is_linked_checkpoint(ByteView record, uint64_t position, uint64_t previous);

class MetadataCheck {
 public:
  bool is_sound(ByteView record);

 private:
  Bytes last_descriptor_;  // most are the same as the one before
};

}  // namespace jfrnative
