#pragma once

#include "jdk/java.h"

// The natives of jdk.internal.perf.Perf, for a VM that is not HotSpot.
namespace jfrnative::jni {

inline constexpr const char* kPerfClass = "jdk/internal/perf/Perf";

// Renames createLong, for which a VM may have a stub that wins over any binding.
Bytes rewrite_perf_class(ByteView class_file);
// Binds those that this JDK declares. The Runtime's tools must have started.
void bind_perf_natives(jdk::Java java);

}  // namespace jfrnative::jni
