#pragma once

#include <span>
#include <string>
#include <vector>

#include "classfile/class_file.h"
#include "classfile/natives.h"

namespace jfrnative::classfile {

// Chooses methods to time or trace. The texts are spelled as in a class file, and an empty one matches everything.
struct MethodFilter {
  std::string class_name;
  std::string method_name;
  std::string annotation;  // a descriptor, which the method or its class must carry
  int modification = 0;    // bits that only jdk.jfr interprets

  bool admits_class(std::string_view name) const { return class_name.empty() || class_name == name; }
};

struct ChosenMethod {
  Member method;
  int modification = 0;  // of all the filters that match
};

// Passes over methods that have no code, and those that a compiler made up.
std::vector<ChosenMethod> choose_methods(const ClassFile& file, std::span<const MethodFilter> filters);

}  // namespace jfrnative::classfile
