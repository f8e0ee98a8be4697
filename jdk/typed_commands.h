#pragma once

#include <string>
#include <string_view>

#include "jdk/java.h"

// Before JDK 17 the VM parses a diagnostic command's arguments, and gives jdk.jfr one typed value for each key.
namespace jfrnative::jdk {

// `command` is the instance of DCmd`name`. Throws an Error for arguments that the command does not take.
jobject execute_typed_command(Java java, jobject command, std::string_view name, std::string_view arguments,
                              char delimiter);
std::string typed_command_help(std::string_view name);

}  // namespace jfrnative::jdk
