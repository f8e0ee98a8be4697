#pragma once

#include <vector>

#include "host/jvmti.h"
#include "jdk/java.h"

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

// In a callback, even one of the collector.
template <typename Receiver>
Receiver& jvmti_receiver(jvmtiEnv* jvmti) {
  void* receiver = nullptr;
  jvmti->GetEnvironmentLocalStorage(&receiver);
  return *static_cast<Receiver*>(receiver);
}

}  // namespace jfrnative::host
