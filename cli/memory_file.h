#pragma once

#include <string>

namespace jfrnative::cli {

// Keeps `text` in a read-only file that is on no disk, survives exec and goes with the process. Returns its path.
std::string store_in_memory_file(const std::string& text);

}  // namespace jfrnative::cli
