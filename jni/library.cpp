#include "jni/library.h"

#include <cstdlib>

#include "classfile/load_hook.h"
#include "host/jvmti.h"
#include "jni/boot_classes.h"
#include "jni/first_copy.h"
#include "jni/java_attachment.h"
#include "jni/jvmti_attachment.h"
#include "tooling/vm_facts.h"

namespace jfrnative::jni {
namespace {

// Who loads the library: the agent jar, a prepared JDK, or else the program.
struct LibraryLoader {
  explicit LibraryLoader(jdk::Java java) : is_prepared_jdk(java.load_class(classfile::kDefinitionHookClass)) {
    jclass agent = java.if_present(java->FindClass("jfrnative/Agent"));
    if (agent == nullptr) return;
    java.call_static<void>("jfrnative/Library", "removeCopy", "()V");
    instrumentation = java.static_field(agent, "instrumentation", "Ljava/lang/instrument/Instrumentation;");
    agent_options = java.text(java.static_field(agent, "options", "Ljava/lang/String;"));
  }

  bool is_program() const { return instrumentation == nullptr && !is_prepared_jdk; }

  bool is_prepared_jdk;
  jobject instrumentation = nullptr;
  std::string agent_options;
};

// These two return false if jdk.jfr has loaded without us.
bool hook_through_jvmti(Runtime& runtime, jdk::Java java, jvmtiEnv* jvmti) {
  attach_through_jvmti(runtime, jvmti, {});
  return enable_hooks(runtime, jvmti, java);
}

bool hook_through_java(Runtime& runtime, jdk::Java java, const LibraryLoader& loader) {
  if (runtime.has_builtin_recorder) throw Error("a VM with a recorder of its own needs JVMTI, and this one has none");
  if (loader.instrumentation != nullptr) retransform_through_instrumentation(runtime, java, loader.instrumentation);
  runtime.prepare_module(java);
  if (!define_boot_classes(runtime, java)) return false;
  if (loader.is_program()) {
    runtime.class_hook.missed().expect_no_hook();
    return true;
  }
  activate_definition_hook(java);
  if (loader.instrumentation != nullptr) transform_through_instrumentation(runtime, java, loader.instrumentation);
  return true;
}

void attach_library(jdk::Java java, const LibraryLoader& loader) {
  std::vector<std::string> words = read_option_words(java, loader.agent_options);
  if (Runtime* loaded = Runtime::instance()) {
    return loaded->has_started() ? loaded->follow(java, options::parse_options(words)) : loaded->add_options(words);
  }
  jvmtiEnv* jvmti = host::new_jvmti(java.vm());
  Runtime& runtime = Runtime::create(java.vm(), jvmti, std::move(words));
  // Under host=jni, JVMTI's hook serves only where nothing else can.
  const bool uses_jvmti =
      jvmti != nullptr && (runtime.may_use_jvmti || runtime.has_builtin_recorder || loader.is_program());
  if (uses_jvmti ? hook_through_jvmti(runtime, java, jvmti) : hook_through_java(runtime, java, loader)) {
    return runtime.start(java);
  }
  runtime.class_hook.missed().report_late_load(runtime.has_builtin_recorder);
}

void throw_to_caller(jdk::Java java, const std::exception& failure) noexcept {
  try {
    jstring message = java.new_string("jfrnative: Failure when starting JFR: " + java.describe(failure));
    java->Throw(
        static_cast<jthrowable>(java.construct("java/lang/UnsatisfiedLinkError", "(Ljava/lang/String;)V", message)));
  } catch (const std::exception& worse) {
    report_native_failure(worse);
  }
}

}  // namespace

std::vector<std::string> read_option_words(jdk::Java java, std::string_view agent_options) {
  std::vector<std::string> words;
  const auto add = [&](std::string_view text) { std::ranges::move(options::split_words(text), back_inserter(words)); };
  if (const char* variable = std::getenv("JFRNATIVE_OPTIONS")) add(variable);
  // HotSpot follows or refuses these itself. Another VM may only list them.
  if (!Runtime::find_hotspot(java.vm())) {
    std::ranges::copy_if(tooling::vm_arguments(java), back_inserter(words), options::is_recorder_word);
  }
  add(java.property("jfrnative.options").value_or(""));
  add(agent_options);
  return words;
}

jint on_library_load(JavaVM* vm) noexcept {
  // The VM calls again if the library's class loader is collected, and another one loads it.
  static std::atomic<bool> was_attached;
  const std::optional<jdk::Java> java = jdk::Java::of_current_thread(vm);
  if (!java) return JNI_ERR;
  if (was_attached) return JNI_VERSION_1_8;
  bool has_caller = true;
  try {
    const jdk::LocalFrame frame(*java);
    const LibraryLoader loader(*java);
    has_caller = loader.is_program();
    attach_library(*java, loader);
    was_attached = true;
  } catch (const std::exception& failure) {
    if (!has_caller) fail_start_up(*java, failure);
    throw_to_caller(*java, failure);
  }
  return JNI_VERSION_1_8;
}

}  // namespace jfrnative::jni

extern "C" JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void* reserved) {
  if (const auto first = jfrnative::jni::in_first_copy("JNI_OnLoad", JNI_OnLoad)) return first(vm, reserved);
  return jfrnative::jni::on_library_load(vm);
}
