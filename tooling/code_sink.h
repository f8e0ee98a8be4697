#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "support/bytes.h"

namespace jfrnative::tooling {

// The instructions from `address` up to the next entry's come from this line.
struct CodeLine {
  uintptr_t address = 0;
  std::string file;
  int32_t line = 0;
};

// A compiled method, or a stub of the VM.
struct Code {
  std::string name;
  ByteView instructions;        // where they run
  std::vector<CodeLine> lines;  // by rising address; may be empty

  uintptr_t address() const { return reinterpret_cast<uintptr_t>(instructions.data()); }
};

// Tells one kind of profiler about code. Calls come one at a time, and throw an Error on failure.
class CodeSink {
 public:
  virtual ~CodeSink() = default;
  virtual void load(const Code& code) = 0;
  virtual void unload(uintptr_t address) = 0;
  // No call follows.
  virtual void finish() = 0;
};

// DIRECTORY/perf-PID.map, which gives `perf report` the names.
std::unique_ptr<CodeSink> open_perf_map(const std::string& directory);
// DIRECTORY/jit-PID.dump, from which `perf inject --jit` also takes instructions, lines and the time of each load.
std::unique_ptr<CodeSink> open_jitdump(const std::string& directory);
// Through OProfile's library libopagent.
std::unique_ptr<CodeSink> open_oprofile();

}  // namespace jfrnative::tooling
