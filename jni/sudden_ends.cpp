#include "jni/sudden_ends.h"

#include <dlfcn.h>

#include <cstdlib>

#include "host/jvmti.h"
#include "jni/runtime.h"
#include "support/imports.h"

// HotSpot tells agents of no crash, and its own signal handlers decide what is one. But after its report it ends the
// process with abort(), or with _exit(1) if no core is wanted, so those two calls of libjvm come here first.
namespace jfrnative::jni {
namespace {

constexpr int kStatusAfterCrash = 1;
constexpr int kStatusAfterOutOfMemory = 3;  // under -XX:+ExitOnOutOfMemoryError

void (*real_abort)();
void (*real_exit)(int);
std::atomic<bool> heap_was_exhausted;

void JNICALL on_resource_exhausted(jvmtiEnv* /*jvmti*/, JNIEnv* /*env*/, jint flags, const void* /*reserved*/,
                                   const char* /*description*/) {
  if ((flags & JVMTI_RESOURCE_EXHAUSTED_JAVA_HEAP) != 0) heap_was_exhausted = true;
}

// It writes nothing if Java's shutdown hook has done its work.
void dump_if_out_of_memory(int status, void* /*argument*/) {
  Runtime& runtime = *Runtime::instance();
  if (heap_was_exhausted || (status == kStatusAfterOutOfMemory && runtime.vm_structs &&
                             runtime.vm_structs->flag_is_on("ExitOnOutOfMemoryError"))) {
    runtime.emergency_dump.write(EmergencyDump::Cause::kOutOfMemory);
  }
}

void dump_and_abort() {
  Runtime::instance()->emergency_dump.write(EmergencyDump::Cause::kCrash);
  real_abort();
}

void dump_and_exit(int status) {
  if (status == kStatusAfterCrash) {
    Runtime::instance()->emergency_dump.write(EmergencyDump::Cause::kCrash);
  } else {
    dump_if_out_of_memory(status, nullptr);
  }
  real_exit(status);
}

template <typename Function>
void intercept(const JavaVM* vm, const char* name, Function*& real, Function* replacement) {
  real = reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
  if (real == nullptr || !redirect_import(vm->functions, name, reinterpret_cast<void*>(replacement))) {
    static WarnOnce warning;
    warning("a crash of this VM may leave no hs_err_pid file of the recording; jfrnative recover will still work");
  }
}

void watch_heap(jvmtiEnv* jvmti) {
  jvmtiCapabilities capabilities{};
  capabilities.can_generate_resource_exhaustion_heap_events = 1;
  if (jvmti == nullptr || jvmti->AddCapabilities(&capabilities) != JVMTI_ERROR_NONE) return;
  jvmtiEventCallbacks callbacks{};
  callbacks.ResourceExhausted = on_resource_exhausted;
  jvmti->SetEventCallbacks(&callbacks, sizeof callbacks);
  jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_RESOURCE_EXHAUSTED, nullptr);
}

}  // namespace

void watch_for_sudden_ends(Runtime& runtime) {
  runtime.emergency_dump.prepare();
  if (runtime.may_use_jvmti) watch_heap(host::new_jvmti(runtime.vm));
  on_exit(dump_if_out_of_memory, nullptr);
  if (!runtime.vm_structs) return;
  intercept(runtime.vm, "abort", real_abort, dump_and_abort);
  intercept(runtime.vm, "_exit", real_exit, dump_and_exit);
}

}  // namespace jfrnative::jni
