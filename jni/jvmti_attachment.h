#pragma once

#include <jvmti.h>

#include "jni/runtime.h"

// Has JVMTI show the runtime class files and threads, and retransform classes for it.
namespace jfrnative::jni {

// Throws an Error if JVMTI lacks what that takes. Keeps the callbacks that `callbacks` has.
void attach_through_jvmti(Runtime& runtime, jvmtiEnv* jvmti, jvmtiEventCallbacks callbacks);
// No sooner than needed: a hook that is on from the start slows it, and makes the VM reject its AOT cache.
void enable_class_hook(jvmtiEnv* jvmti);
// Enables that hook and those for threads, once Java runs. Returns false, having done nothing, if
// jdk.jfr has loaded without passing through the hook.
bool enable_hooks(Runtime& runtime, jvmtiEnv* jvmti, jdk::Java java);

}  // namespace jfrnative::jni
