#pragma once

#include <functional>

#include "support/error.h"

namespace jfrnative {

// What a disk that makes no progress is reported as.
Error stalled_disk();

// Runs calls to the file system for a thread that must not hang with the disk: one of the program's, or one that holds
// a lock which they need. Throws what `work` throws, or stalled_disk() after three seconds. `work` then goes on alone,
// so it owns all that it uses, and until it ends every call throws at once.
void with_patience(std::function<void()> work);

}  // namespace jfrnative
