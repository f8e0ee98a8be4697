#pragma once

#include <optional>
#include <string_view>

#include "jdk/java.h"

// Strings are most of the cost of an event that has one. Two private methods of jdk.jfr get quicker bodies:
//   - The writer copies a Latin-1 string whole, where it encoded each character.
//   - The pool takes in a string that is among some two thousand recent ones, where it remembered four.
namespace jfrnative::jdk {

bool is_string_pool(std::string_view class_name);
// Empty if this JDK's classes are not as we know them.
std::optional<Bytes> rewrite_string_path(Java java, ByteView class_file);

}  // namespace jfrnative::jdk
