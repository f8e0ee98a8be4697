#include "test_vm.h"

#include <jvmti.h>

#include "shell.h"
#include "temporary_directory.h"

namespace jfrnative {
namespace {

std::function<void()> call_back;

void JNICALL show_class_file(jvmtiEnv* jvmti, JNIEnv* env, jclass redefined, jobject loader, const char* name,
                             jobject /*domain*/, jint size, const unsigned char* bytes, jint* out_size,
                             unsigned char** out) {
  unsigned char* changed = nullptr;
  size_t changed_size = 0;
  EXPECT_OK(jfrnative_on_class_load(env, loader, name, redefined, bytes, size, &changed, &changed_size));
  if (changed == nullptr) return;
  *out_size = static_cast<jint>(changed_size);
  jvmti->Allocate(*out_size, out);
  std::copy_n(changed, changed_size, *out);
  std::free(changed);
}

const char* agent_jdk() {
  return std::getenv("AGENT_ON_JDK");
}

}  // namespace

std::string jdk_home(const std::string& version_and_vm) {
  const auto [code, output] = run_shell("'" FIND_JDK "' " + version_and_vm + " 2>/dev/null");
  if (code != 0) throw Error("scripts/jdk {} found no JDK", version_and_vm);
  return output.substr(0, output.find('\n'));
}

EmbeddedVm& bare_vm() {
  constexpr const char* kClassPath = "-Djava.class.path=" FIXTURE_CLASSES;
  static const TemporaryDirectory scratch;  // for the repository, which a VM that is never destroyed leaves
  static const std::string kTemporary = "-Djava.io.tmpdir=" + scratch.path();
  static EmbeddedVm vm = agent_jdk() == nullptr
                             ? EmbeddedVm(jdk_home("17 zero") + "/lib/zero/libjvm.so", {kClassPath, kTemporary})
                             : EmbeddedVm(jdk_home(agent_jdk()) + "/lib/server/libjvm.so",
                                          {kClassPath, kTemporary, "-agentpath:" LIBRARY});
  return vm;
}

void start_recorder() {
  jvmtiEnv* jvmti = nullptr;
  bare_vm().vm->GetEnv(reinterpret_cast<void**>(&jvmti), JVMTI_VERSION_1_2);
  const jvmtiEventCallbacks hooks{.ClassFileLoadHook = show_class_file};
  jvmti->SetEventCallbacks(&hooks, sizeof hooks);
  jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
  EXPECT_OK(jfrnative_start(bare_vm().env));
}

JNIEnv* recording_env() {
  static JNIEnv* const env = [] {
    if (agent_jdk() == nullptr) {
      EXPECT_OK(jfrnative_create(bare_vm().vm, nullptr, 0, nullptr));
      start_recorder();
    }
    return bare_vm().env;
  }();
  return env;
}

std::string probe(const char* method, const std::string& argument, std::function<void()> inside) {
  JNIEnv* env = bare_vm().env;
  jclass type = env->FindClass("Probe");
  call_back = std::move(inside);
  const JNINativeMethod native{const_cast<char*>("callBack"), const_cast<char*>("()V"),
                               reinterpret_cast<void*>(+[] { call_back(); })};
  env->RegisterNatives(type, &native, 1);
  auto* result = static_cast<jstring>(
      env->CallStaticObjectMethod(type, env->GetStaticMethodID(type, method, "(Ljava/lang/String;)Ljava/lang/String;"),
                                  env->NewStringUTF(argument.c_str())));
  if (env->ExceptionCheck()) {
    env->ExceptionDescribe();
    throw Error("Probe.{} failed", method);
  }
  const char* characters = env->GetStringUTFChars(result, nullptr);
  std::string text = characters;
  env->ReleaseStringUTFChars(result, characters);
  return text;
}

jobject current_java_thread() {
  JNIEnv* env = bare_vm().env;
  jclass type = env->FindClass("java/lang/Thread");
  return env->CallStaticObjectMethod(type, env->GetStaticMethodID(type, "currentThread", "()Ljava/lang/Thread;"));
}

const jfrnative_event* declare(const char* name, std::initializer_list<jfrnative_field> fields, uint32_t flags) {
  const jfrnative_event_info info{sizeof info, name, fields.begin(), fields.size(), flags};
  const jfrnative_event* event = nullptr;
  EXPECT_OK(jfrnative_declare_event(&info, &event));
  return event;
}

const jfrnative_event* builtin(const char* name, std::initializer_list<jfrnative_field> fields) {
  const jfrnative_event* event = nullptr;
  EXPECT_OK(jfrnative_builtin_event(name, fields.begin(), fields.size(), &event));
  return event;
}

}  // namespace jfrnative
