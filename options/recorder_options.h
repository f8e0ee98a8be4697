#pragma once

#include <string_view>

#include "options/options.h"

namespace jfrnative::options {

// Reads what follows -XX:FlightRecorderOptions:. Throws an Error that names the key that is wrong.
RecorderOptions parse_recorder_options(std::string_view text);

}  // namespace jfrnative::options
