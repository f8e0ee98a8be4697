#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/file.h"

namespace jfrnative {

struct RecoveryReport {
  size_t chunks = 0;
  uint64_t bytes = 0;
  uint64_t events = 0;
  uint64_t events_from_buffers = 0;  // those of `events` that no chunk had
  bool used_journal = false;
  std::vector<std::string> problems;
};

// Is told how many bytes of how many are done.
using Progress = std::function<void(uint64_t, uint64_t)>;

// Appends to `out`, oldest first, each chunk of these files as far as it was published and its records are in order.
// Adds to `report`, whose `bytes` is where `out` ends. Throws an Error only if `out` cannot be written.
void salvage_chunks(std::vector<std::string> paths, const File& out, RecoveryReport& report, const Progress& progress);

}  // namespace jfrnative
