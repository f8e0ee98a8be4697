#pragma once

#include <jni.h>

namespace jfrnative::jni {

// The body of JNI_OnLoad: the way in for System.loadLibrary, for the agent jar and for a prepared JDK.
jint on_library_load(JavaVM* vm) noexcept;

}  // namespace jfrnative::jni
