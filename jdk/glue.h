#pragma once

#include <span>
#include <string_view>

#include "jdk/java.h"

namespace jfrnative::jdk {

// Defines a class of jdk/glue, with its nested classes, in the boot loader and binds its natives. It may be called
// again for the same class. Does not initialise it.
jclass define_glue(Java java, std::string_view name, std::span<const JNINativeMethod> natives);

}  // namespace jfrnative::jdk
