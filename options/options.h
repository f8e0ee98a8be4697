#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "options/log_options.h"

namespace jfrnative::options {

// The files and libraries through which system profilers learn of compiled code.
struct JitMap {
  bool perf_map = false;
  bool jitdump = false;
  bool oprofile = false;
};

// How we learn of stacks and of what the VM does: by the best means that it has, or by JNI alone.
enum class HostKind : uint8_t { kAuto, kJni };

// The keys of -XX:FlightRecorderOptions. Sizes are in bytes, checked, and consistent with each other: the four for
// buffer memory are all set or all unset. A new key is a member here and a line in the table of recorder_options.cpp.
struct RecorderOptions {
  std::optional<std::string> repository;
  std::optional<std::string> dump_path;
  std::optional<int32_t> stack_depth;
  std::optional<int64_t> global_buffer_count;
  std::optional<int64_t> global_buffer_size;
  std::optional<int64_t> thread_buffer_size;
  std::optional<int64_t> memory_size;
  std::optional<int64_t> max_chunk_size;
  std::optional<int64_t> old_object_queue_size;
  std::optional<bool> sample_threads;
  std::optional<bool> retransform;
  std::optional<bool> preserve_repository;
  std::optional<JitMap> jit_map;
  std::optional<HostKind> host;
  // Each replaces the default filters, extends them if it starts with '+', or is "none".
  std::optional<std::string> redact_key;
  std::optional<std::string> redact_argument;
};

struct Options {
  std::vector<std::string> recordings;  // what follows each -XX:StartFlightRecording: and is given to JFR.start
  RecorderOptions recorder;
  bool has_recorder_options = false;
  std::optional<bool> flight_recorder;  // -XX:+FlightRecorder or -XX:-FlightRecorder
  std::vector<LogOption> logging;
};

// Whether this word of a command line is for parse_options. So is a misspelling of one of our flags, to be refused
// there, and an -Xlog word that the VM needs too (see share_log_word).
bool is_recorder_word(std::string_view word);

// Throws an Error that names the word and what is wrong with it.
Options parse_options(std::span<const std::string> words);

// Splits the agent's OPTIONS before each option that follows a space outside quotes. Quotes around a whole word are
// removed, and those around a value are kept. Throws an Error if one is not closed. join_words is its inverse.
std::vector<std::string> split_words(std::string_view text);
std::string join_words(std::span<const std::string> words);

}  // namespace jfrnative::options
