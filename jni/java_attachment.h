#pragma once

#include "jni/runtime.h"

// Has Java code show the runtime class files, where JVMTI does not.
namespace jfrnative::jni {

// Makes the hook that is planted in ClassLoader, or is about to be, call the runtime.
void activate_definition_hook(jdk::Java java);

// Sets runtime.retransform, if the VM can.
void retransform_through_instrumentation(Runtime& runtime, jdk::Java java, jobject instrumentation);
// Adds a transformer, and plants the hook too: a transformer never sees what is loaded while it runs, and we load
// the superclass of each class.
void transform_through_instrumentation(Runtime& runtime, jdk::Java java, jobject instrumentation);

}  // namespace jfrnative::jni
