#pragma once

#include <span>
#include <string>
#include <vector>

#include "options/log_options.h"

namespace jfrnative::options {

// The VM.log commands that have a VM log the jfr tags as `options` say. They leave its other tags alone, and also
// jfr+startup, which only we write to.
std::vector<std::string> vm_log_commands(std::span<const LogOption> options);

}  // namespace jfrnative::options
