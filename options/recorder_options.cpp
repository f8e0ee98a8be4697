#include "options/recorder_options.h"

#include <unistd.h>

#include <algorithm>
#include <functional>

#include "options/arguments.h"
#include "options/memory_options.h"
#include "options/text.h"
#include "support/error.h"

namespace jfrnative::options {
namespace {

int64_t at_least(const Argument& argument, int64_t value, int64_t least) {
  if (value < least) throw Error("'{}' must be at least {}, not {}.", argument.key, least, value);
  return value;
}

int64_t as_count(const Argument& argument) {
  return at_least(argument, argument.as_integer(), 0);
}

int64_t as_chunk_size(const Argument& argument) {
  return at_least(argument, argument.as_memory_size(), 1 << 20);
}

int32_t as_stack_depth(const Argument& argument) {
  return static_cast<int32_t>(std::clamp<int64_t>(as_count(argument), 1, INT32_MAX));  // the recorder has its own limit
}

// true, false, or names joined by '+'.
JitMap as_jit_map(const Argument& argument) {
  constexpr std::string_view kNames[] = {"perf-map", "jitdump", "oprofile", "true", "false"};
  JitMap map;
  const std::string text = argument.value.value_or("true");
  for (const std::string_view piece : split(text, '+')) {
    const std::string_view name = kNames[find_name(piece, kNames, "jit-map format")];
    map.perf_map |= name == "perf-map" || name == "true";
    map.jitdump |= name == "jitdump" || name == "true";
    map.oprofile |= name == "oprofile";
  }
  return map;
}

HostKind as_host(const Argument& argument) {
  constexpr std::string_view kNames[] = {"auto", "jni"};
  return static_cast<HostKind>(find_name(argument.as_text(), kNames, "host"));
}

template <auto Field, auto Convert>
void store(RecorderOptions& options, const Argument& argument) {
  if (options.*Field) throw Error("'{}' is given twice.", argument.key);
  options.*Field = std::invoke(Convert, argument);
}

struct Key {
  std::string_view name;
  void (*store)(RecorderOptions&, const Argument&);
};
constexpr Key kKeys[] = {
    {"repository", store<&RecorderOptions::repository, &Argument::as_text>},
    {"preserve-repository", store<&RecorderOptions::preserve_repository, &Argument::as_boolean>},
    {"dumppath", store<&RecorderOptions::dump_path, &Argument::as_text>},
    {"stackdepth", store<&RecorderOptions::stack_depth, as_stack_depth>},
    {"memorysize", store<&RecorderOptions::memory_size, &Argument::as_memory_size>},
    {"globalbuffersize", store<&RecorderOptions::global_buffer_size, &Argument::as_memory_size>},
    {"numglobalbuffers", store<&RecorderOptions::global_buffer_count, &Argument::as_integer>},
    {"threadbuffersize", store<&RecorderOptions::thread_buffer_size, &Argument::as_memory_size>},
    {"maxchunksize", store<&RecorderOptions::max_chunk_size, as_chunk_size>},
    {"old-object-queue-size", store<&RecorderOptions::old_object_queue_size, as_count>},
    {"samplethreads", store<&RecorderOptions::sample_threads, &Argument::as_boolean>},
    {"retransform", store<&RecorderOptions::retransform, &Argument::as_boolean>},
    {"jit-map", store<&RecorderOptions::jit_map, as_jit_map>},
    {"host", store<&RecorderOptions::host, as_host>},
    {"redact-key", store<&RecorderOptions::redact_key, &Argument::as_text>},
    {"redact-argument", store<&RecorderOptions::redact_argument, &Argument::as_text>},
};

// Keys that JDK 8 took here, or that belong to a recording.
struct MovedKey {
  std::string_view name;
  std::string_view replacement;
};
constexpr MovedKey kMovedKeys[] = {
    {"defaultrecording", "-XX:StartFlightRecording:disk=false"},
    {"disk", "-XX:StartFlightRecording:disk=..."},
    {"dumponexit", "-XX:StartFlightRecording:dumponexit=..."},
    {"dumponexitpath", "-XX:StartFlightRecording:filename=..."},
    {"filename", "-XX:StartFlightRecording:filename=..."},
    {"maxage", "-XX:StartFlightRecording:maxage=..."},
    {"maxsize", "-XX:StartFlightRecording:maxsize=..."},
    {"settings", "-XX:StartFlightRecording:settings=..."},
    {"loglevel", "-Xlog:jfr=..."},
};

const Key& find_key(std::string_view name) {
  const auto* moved = std::ranges::find(kMovedKeys, to_lower(name), &MovedKey::name);
  if (moved != std::end(kMovedKeys)) throw Error("'{}' does not belong here. Use {}", name, moved->replacement);
  std::string_view names[std::size(kKeys)];
  std::ranges::transform(kKeys, names, &Key::name);
  return kKeys[find_name(name, names, "argument")];
}

}  // namespace

RecorderOptions parse_recorder_options(std::string_view text) {
  RecorderOptions options;
  for (const Argument& argument : parse_arguments(text, ',')) find_key(argument.key).store(options, argument);
  reconcile_memory_options(options, sysconf(_SC_PAGESIZE));
  return options;
}

}  // namespace jfrnative::options
