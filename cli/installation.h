#pragma once

#include <string>
#include <string_view>

namespace jfrnative::cli {

// The path of a file in the lib/ beside this program's bin/, whatever link the program was started through.
// Throws an Error if it is missing.
std::string installed_library(std::string_view name);

}  // namespace jfrnative::cli
