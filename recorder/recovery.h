#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/file.h"

namespace jfrnative {

struct RecoveryReport {
  size_t chunks = 0;
  uint64_t bytes = 0;
  uint64_t events_from_buffers = 0;  // that no chunk had
  bool used_journal = false;
  std::vector<std::string> problems;
};

// The folders that hold a process's chunks: `directory` itself, or else those directly in it.
std::vector<std::string> find_repositories(const std::string& directory);

// Writes to `out` every sound event of `input`, which is a recording or the repository of a process that has ended.
// `progress` is told how many bytes of how many are done. Throws an Error if `out` cannot be written.
RecoveryReport recover(
    const std::string& input, const File& out,
    const std::function<void(uint64_t, uint64_t)>& progress = [](uint64_t, uint64_t) {});

}  // namespace jfrnative
