#include "support/hash_map.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace jfrnative {

uint64_t hash_bytes(ByteView bytes) {
  // Past this size XXH3 changes to a method that is slow to start, and a deep stack is just past it.
  constexpr size_t kPiece = XXH3_MIDSIZE_MAX;
  uint64_t hash = 0;
  for (; bytes.size() > kPiece && bytes.size() <= 4 * kPiece; bytes = bytes.subspan(kPiece)) {
    hash = Hash()(hash + XXH3_64bits(bytes.data(), kPiece));
  }
  return hash + XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace jfrnative
