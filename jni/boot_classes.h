#pragma once

#include <array>

#include "jni/runtime.h"

namespace jfrnative::jni {

// The classes of jdk.jfr that ClassHook changes, other than JVM and events. Each JDK has some of them.
inline constexpr std::array kWriterClasses{"jdk/jfr/internal/EventWriter", "jdk/jfr/internal/event/EventWriter",
                                           "jdk/jfr/internal/StringPool",
                                           "jdk/jfr/internal/StringPool$SimpleStringIdPool"};

// Reads the JDK's classes that we change from the runtime image, and defines them before the VM does. That takes no
// hook. Returns false if jdk.jfr.Event or jdk.jfr.internal.JVM has loaded already.
bool define_boot_classes(Runtime& runtime, jdk::Java java);

}  // namespace jfrnative::jni
