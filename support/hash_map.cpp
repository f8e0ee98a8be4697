#include "support/hash_map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace jfrnative {

uint64_t hash_bytes(ByteView bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace jfrnative
