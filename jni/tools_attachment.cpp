#include "jni/tools_attachment.h"

#include <cstdlib>

#include "host/jvmti.h"
#include "jni/perf_natives.h"
#include "tooling/jvmti_code_events.h"

namespace jfrnative::jni {
namespace {

void stop_tools() {
  Runtime::instance()->tools.stop();
}

// HotSpot delays its exit by 300 ms for a thread that is in native code, as our listener is.
void stop_tools_before_hotspot_ends(JavaVM* vm) {
  jvmtiEnv* jvmti = host::new_jvmti(vm);
  if (jvmti == nullptr) return;
  jvmtiEventCallbacks callbacks{};
  callbacks.VMDeath = [](jvmtiEnv* /*jvmti*/, JNIEnv* /*env*/) { stop_tools(); };
  jvmti->SetEventCallbacks(&callbacks, sizeof callbacks);
  jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_VM_DEATH, nullptr);
}

// JDK 11's JFR.check, JFR.dump and JFR.stop say that there are no recordings unless the VM's own recorder was made.
// Only the version tells.
bool vm_commands_reach_us(const Runtime& runtime) {
  constexpr int kFirstThatAsksJava = 17;
  if (!runtime.has_builtin_recorder) return false;
  const hotspot::Address version = runtime.vm_structs->address("Abstract_VM_Version", "_vm_major_version");
  return version == 0 || hotspot::load<int>(version) >= kFirstThatAsksJava;
}

void warn_on_failure(jdk::Java java, std::string_view what, const std::function<void()>& step) {
  try {
    step();
  } catch (const std::exception& failure) {
    warn("{}: {}", what, java.describe(failure));
  }
}

}  // namespace

void start_tools(Runtime& runtime, jdk::Java java) {
  std::atexit(stop_tools);
  warn_on_failure(java, "jps and jcmd will not work", [&] {
    if (runtime.vm_structs) {
      stop_tools_before_hotspot_ends(runtime.vm);
      runtime.tools.start(java, {.hotspot = &*runtime.vm_structs,
                                 .has_jfr_commands = vm_commands_reach_us(runtime),
                                 .logs_for_java = runtime.vm_logs_for_java});
    } else {
      runtime.tools.start(java, {});
      bind_perf_natives(java);
    }
  });
  warn_on_failure(java, "jit-map", [&] {
    tooling::CodeMap& map = runtime.tools.code_map(runtime.options.recorder);
    if (!map.has_sinks() || runtime.tools.has_calls_from_vm()) return;
    if (!runtime.vm_structs && !runtime.may_use_jvmti) throw Error("this VM does not tell us of its compiled code");
    tooling::report_code_through_jvmti(runtime.vm, map);
  });
}

}  // namespace jfrnative::jni
