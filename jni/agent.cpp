// The way in for -agentpath.
#include <unistd.h>

#include "host/jvmti.h"
#include "jni/first_copy.h"
#include "jni/jvmti_attachment.h"

namespace jfrnative::jni {
namespace {

// Given to a VM with a recorder of its own, these make it load jdk.jfr before it tells agents that it has started.
bool vm_loads_jfr_early(const Runtime& runtime) {
  return runtime.has_builtin_recorder &&
         (runtime.vm_has_argument("-XX:StartFlightRecording") || runtime.vm_has_argument("-XX:+FlightRecorder"));
}

void JNICALL on_early_vm_start(jvmtiEnv* jvmti, JNIEnv* env) {
  in_native(env, [&](Runtime&, jdk::Java) { enable_class_hook(jvmti); });
}

void JNICALL on_vm_init(jvmtiEnv* jvmti, JNIEnv* env, jthread /*thread*/) {
  const jdk::Java java(env);
  Runtime& runtime = *Runtime::instance();
  try {
    if (!enable_hooks(runtime, jvmti, java)) {
      throw Error(
          "jdk.jfr was loaded before jfrnative could take it over; put jfrnative before other agents, and "
          "use no AOT cache that was trained with jdk.jfr");
    }
    runtime.start(java);
  } catch (const std::exception& failure) {
    fail_start_up(java, failure);
  }
}

void load_agent(JavaVM* vm, std::vector<std::string> option_words) {
  if (Runtime* loaded = Runtime::instance()) return loaded->add_options(option_words);
  jvmtiEnv* jvmti = host::new_jvmti(vm);
  if (jvmti == nullptr) throw Error("this VM has no JVMTI, which -agentpath needs");
  Runtime& runtime = Runtime::create(vm, jvmti, std::move(option_words));
  jvmtiEventCallbacks callbacks{};
  callbacks.VMStart = on_early_vm_start;
  callbacks.VMInit = on_vm_init;
  attach_through_jvmti(runtime, jvmti, callbacks);
  if (vm_loads_jfr_early(runtime)) {
    jvmtiCapabilities capabilities{};
    capabilities.can_generate_early_vmstart = 1;
    host::check_jvmti(jvmti, jvmti->AddCapabilities(&capabilities), "see the VM's early start");
    jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_VM_START, nullptr);
  }
  jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_VM_INIT, nullptr);
}

}  // namespace
}  // namespace jfrnative::jni

extern "C" JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* vm, char* options, void* reserved) {
  if (const auto first = jfrnative::jni::in_first_copy("Agent_OnLoad", Agent_OnLoad))
    return first(vm, options, reserved);
  try {
    jfrnative::jni::load_agent(vm, jfrnative::options::split_words(options == nullptr ? "" : options));
    return JNI_OK;
  } catch (const std::exception& failure) {
    // Returning an error would end the VM too, after more lines that name no cause.
    jfrnative::warn("Failure when starting JFR: {}", failure.what());
    _exit(EXIT_FAILURE);
  }
}
