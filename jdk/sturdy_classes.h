#pragma once

#include <optional>

#include "support/bytes.h"

// Two small changes to jdk.jfr, for a process that is killed or has no descriptor left. Each gives nothing if this
// JDK's class is not as we know it.
namespace jfrnative::jdk {

inline constexpr const char* kRepositoryChunkClass = "jdk/jfr/internal/RepositoryChunk";
inline constexpr const char* kOldStringPoolClass = "jdk/jfr/internal/StringPool$SimpleStringIdPool";

// Java opens each chunk's file, never uses the descriptor, and gives up the whole recorder if it gets none. Now it
// leaves the file to us, who can try again later and make it private.
std::optional<Bytes> leave_chunk_files_to_us(ByteView repository_chunk);

// Until JDK 17 the pool shows a new string's key to other threads before it tells us the string, so a kill can leave
// an event without it. Now it tells us first, as later JDKs do.
std::optional<Bytes> define_strings_before_use(ByteView old_string_pool);

}  // namespace jfrnative::jdk
