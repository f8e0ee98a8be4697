#pragma once

#include <functional>

#include "options/log_options.h"
#include "tooling/command_table.h"

namespace jfrnative::tooling {

// VM.log. The recorder's tags go to `configure`, and the others to the VM if it has a listener.
void add_log_command(CommandTable& table, const std::function<void(const options::LogOption&)>& configure);

}  // namespace jfrnative::tooling
