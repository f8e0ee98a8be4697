#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <string>

#include "support/file.h"

namespace jfrnative::tooling {

// Creates a file that only we can read, under a name that others can guess: whatever had the name is never opened.
inline File replace_with_private_file(const std::string& path) {
  unlink(path.c_str());
  return {path, O_RDWR | O_CREAT | O_EXCL};
}

}  // namespace jfrnative::tooling
