#pragma once

#include "jni/runtime.h"

namespace jfrnative::jni {

// Starts runtime.tools for this VM, and has them stopped when it ends.
void start_tools(Runtime& runtime, jdk::Java java);

}  // namespace jfrnative::jni
