#pragma once

#include <span>
#include <string_view>

#include "jdk/java.h"

namespace jfrnative::jdk {

// Defines a class of jdk/glue, with its nested classes, in the boot loader and binds its natives. It may be called
// again for the same class. Does not initialise it. A native image has got the class from its builder.
jclass define_glue(Java java, std::string_view name, std::span<const JNINativeMethod> natives);

// RegisterNatives for a class that may lack some of them.
void bind_those_present(Java java, jclass type, std::span<const JNINativeMethod> natives);

// RegisterNatives for a class of the JDK's modules. HotSpot prints a warning on standard output unless the call comes
// from the class's own loader, and it may come from anywhere or from no Java at all.
void register_jdk_natives(Java java, jclass type, std::span<const JNINativeMethod> natives);

}  // namespace jfrnative::jdk
