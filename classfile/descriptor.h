#pragma once

#include <string_view>
#include <vector>

namespace jfrnative::classfile {

// The types in a method descriptor, as views into it: "I", "[J", "Ljava/lang/String;".
struct MethodType {
  std::vector<std::string_view> parameters;
  std::string_view result;
};
MethodType parse_method_descriptor(std::string_view descriptor);

// How many locals, or places on the stack, a value of `type` takes.
int slots_of(std::string_view type);

}  // namespace jfrnative::classfile
