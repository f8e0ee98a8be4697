#pragma once

#include <cstdint>

#include "options/options.h"

namespace jfrnative::options {

// If any of the four options for buffer memory is set, checks them and sets all four as HotSpot would: sizes in whole
// pages, memory = count * global size, and thread size <= global size. Throws an Error if they cannot be made to agree.
void reconcile_memory_options(RecorderOptions& options, int64_t page_size);

}  // namespace jfrnative::options
