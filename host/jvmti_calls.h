#pragma once

#include <vector>

#include "host/jvmti.h"
#include "jdk/java.h"
#include "support/log.h"

namespace jfrnative::host {

// These two give local references.
inline std::vector<jthread> all_threads(jdk::Java java, jvmtiEnv* jvmti) {
  jint count = 0;
  JvmtiMemory<jthread> threads(jvmti);
  check_jvmti(jvmti, jvmti->GetAllThreads(&count, threads.out()), "list the threads");
  java.checked(java->EnsureLocalCapacity(count));
  return {threads.get(), threads.get() + count};
}

inline std::vector<jclass> loaded_classes(jdk::Java java, jvmtiEnv* jvmti) {
  jint count = 0;
  JvmtiMemory<jclass> classes(jvmti);
  check_jvmti(jvmti, jvmti->GetLoadedClasses(&count, classes.out()), "list the loaded classes");
  java.checked(java->EnsureLocalCapacity(1));
  return {classes.get(), classes.get() + count};
}

// `receiver` must outlive the environment.
inline void set_jvmti_callbacks(jvmtiEnv* jvmti, const jvmtiEventCallbacks& callbacks, void* receiver) {
  check_jvmti(jvmti, jvmti->SetEnvironmentLocalStorage(receiver), "set JVMTI's callbacks");
  check_jvmti(jvmti, jvmti->SetEventCallbacks(&callbacks, sizeof callbacks), "set JVMTI's callbacks");
}

// Runs the body of a callback with its receiver. A Java exception, such as that the stack or the heap is full, is not
// the program's, and is dropped. `env` is null in a callback that has none.
template <typename Receiver, typename Body>
void in_jvmti_callback(jvmtiEnv* jvmti, JNIEnv* env, Body body) noexcept {
  void* receiver = nullptr;
  if (jvmti->GetEnvironmentLocalStorage(&receiver) != JVMTI_ERROR_NONE) return;
  try {
    body(*static_cast<Receiver*>(receiver));
  } catch (const jdk::JavaException&) {
    if (env != nullptr) env->ExceptionClear();
  } catch (const std::exception& failure) {
    static WarnOnce once;
    once("an event is left out: {}", failure.what());
  }
}

}  // namespace jfrnative::host
