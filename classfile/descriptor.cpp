#include "classfile/descriptor.h"

#include "support/error.h"

namespace jfrnative::classfile {
namespace {

// Empty if `text` does not start with a type.
std::string_view leading_type(std::string_view text) {
  size_t last = text.find_first_not_of('[');
  if (last == std::string_view::npos) return {};
  if (text[last] == 'L') {
    last = text.find(';');
  } else if (!std::string_view("BCDFIJSZ").contains(text[last])) {
    return {};
  }
  return last == std::string_view::npos ? std::string_view() : text.substr(0, last + 1);
}

}  // namespace

MethodType parse_method_descriptor(std::string_view descriptor) {
  MethodType type;
  if (descriptor.starts_with('(')) {
    std::string_view rest = descriptor.substr(1);
    for (std::string_view next; !(next = leading_type(rest)).empty(); rest.remove_prefix(next.size())) {
      type.parameters.push_back(next);
    }
    if (rest.starts_with(')')) type.result = rest.substr(1);
  }
  if (type.result.empty() || (type.result != "V" && leading_type(type.result) != type.result)) {
    throw Error("'{}' is not a method descriptor", descriptor);
  }
  return type;
}

int slots_of(std::string_view type) {
  if (type == "V") return 0;
  return type == "J" || type == "D" ? 2 : 1;
}

}  // namespace jfrnative::classfile
