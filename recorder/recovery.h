#pragma once

#include "recorder/salvage.h"

namespace jfrnative {

// Writes to `out` every sound event of `input`, which is a recording or the repository of a process that has ended.
// Throws an Error only if `out` cannot be written.
RecoveryReport recover(const std::string& input, const File& out, const Progress& progress = [](uint64_t, uint64_t) {});

}  // namespace jfrnative
