#pragma once

#include <string>

#include "jdk/java.h"

// The jdk.jfr module and its metadata.
namespace jfrnative::jdk {

inline constexpr const char* kJvmClass = "jdk/jfr/internal/JVM";
inline constexpr const char* kEventClass = "jdk/jfr/Event";

inline bool is_event_writer(std::string_view class_name) {
  return class_name == "jdk/jfr/internal/EventWriter" || class_name == "jdk/jfr/internal/event/EventWriter";
}

// jdk.jfr waits on objects of these classes so as to stay out of recordings.
inline bool is_recorders_own_wait(std::string_view class_name) {
  return class_name == "jdk/jfr/internal/JVM$ChunkRotationMonitor" ||
         class_name == "jdk/jfr/internal/management/HiddenWait" || class_name == "jdk/jfr/internal/HiddenWait";
}

// Whether the program could use jdk.jfr: it is in the runtime, and not left out by --limit-modules.
bool jfr_module_exists(Java java);
// Resolves it, if the program's own modules did not require it.
void load_jfr_module(Java java);

jobject metadata_repository(Java java);
// Makes Java store its metadata now.
void request_metadata(Java java);
// The id under which jdk.jfr knows an event class, whoever gave it.
jlong type_id_of(Java java, jclass type);
// The metadata of one jdk.jfr.internal.Type.
Bytes describe_type(Java java, jobject type);

}  // namespace jfrnative::jdk
