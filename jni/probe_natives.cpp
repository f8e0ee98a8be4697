// What the library tells the probe of `jfrnative doctor`. The VM finds these by name, so they cost other programs
// nothing.
#include <algorithm>

#include "jni/runtime.h"

using jfrnative::jdk::Java;
using jfrnative::jni::in_native;
using jfrnative::jni::Runtime;

extern "C" JNIEXPORT jboolean JNICALL Java_jfrnative_probe_Probe_servesJcmd(JNIEnv* env, jclass /*probe*/) {
  return in_native(env, [](Runtime& runtime, Java) { return runtime.tools.serves_jcmd(); });
}

extern "C" JNIEXPORT jstring JNICALL Java_jfrnative_probe_Probe_whyLacking(JNIEnv* env, jclass /*probe*/,
                                                                           jstring type) {
  namespace periodic = jfrnative::periodic;
  return in_native(env, [&](Runtime& runtime, Java java) -> jstring {
    if (!runtime.was_created()) throw jfrnative::Error("jdk.jfr has not made its recorder");
    const std::string name = java.text(type);
    if (std::ranges::count(periodic::built_in_events(), name, &periodic::BuiltInEvent::name) == 0) {
      return java.new_string("only the VM's own code knows of them; a VM can commit them through jfrnative.h");
    }
    const auto vm_has = [&](periodic::Source source) { return runtime.periodic().has(env, source); };
    for (const periodic::Lack& lack : periodic::lacking_events(vm_has)) {
      if (std::ranges::count(lack.events, name) == 0) continue;
      const bool is_chosen = runtime.options.recorder.host == jfrnative::options::HostKind::kJni &&
                             lack.source.source != periodic::Source::kManagement;
      return java.new_string(
          fmt::format("they need {}{}", lack.source.requirement, is_chosen ? ", and no host=jni" : ""));
    }
    return nullptr;
  });
}
