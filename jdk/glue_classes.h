#pragma once

#include <span>
#include <string_view>

namespace jfrnative::jdk {

struct GlueClass {
  std::string_view name;
  std::string_view bytes;
};

// The class files of jdk/glue.
std::span<const GlueClass> glue_classes();

}  // namespace jfrnative::jdk
