#include "jni/boot_classes.h"

#include "classfile/class_file.h"
#include "classfile/event_class.h"
#include "jdk/jfr_module.h"
#include "jdk/sturdy_classes.h"
#include "jni/perf_natives.h"

namespace jfrnative::jni {
namespace {

// Between them, in every JDK, these name all the event classes that the JDK registers.
constexpr std::array kEventLists{"jdk/jfr/internal/instrument/JDKEvents", "jdk/jfr/internal/JDKEvents"};

bool is_in_event_package(std::string_view name) {
  return name.starts_with("jdk/jfr/events/") || name.starts_with("jdk/internal/event/");
}

// Empty if this JDK has no such class.
Bytes read_boot_class(jdk::Java java, std::string_view name) {
  const jdk::LocalFrame frame(java);
  jobject stream = java.call_static("jdk/internal/loader/BootLoader", "findResourceAsStream",
                                    "(Ljava/lang/String;Ljava/lang/String;)Ljava/io/InputStream;",
                                    java.new_string(name.starts_with("jdk/jfr/") ? "jdk.jfr" : "java.base"),
                                    java.new_string(fmt::format("{}.class", name)));
  if (stream == nullptr) return {};
  Bytes bytes = java.bytes(java.call(stream, "readAllBytes", "()[B"));
  java.call<void>(stream, "close", "()V");
  return bytes;
}

class BootDefiner {
 public:
  BootDefiner(Runtime& runtime, jdk::Java java) : runtime_(runtime), java_(java) {}

  // False if the VM has loaded it already.
  bool define(const std::string& name) {
    if (!seen_.insert(name).second) return true;
    const Bytes original = read_boot_class(java_, name);
    if (original.empty()) return true;
    const std::string super(classfile::read_names(original).super_name);
    if (is_in_event_package(super)) define(super);
    const std::optional<Bytes> changed = runtime_.class_hook.transform(java_, nullptr, name, nullptr, original);
    if (!changed) return true;
    const jdk::LocalFrame frame(java_);
    const auto* bytes = reinterpret_cast<const jbyte*>(changed->data());
    if (java_.if_present(java_->DefineClass(name.c_str(), nullptr, bytes, static_cast<jsize>(changed->size())))) {
      return true;
    }
    runtime_.event_classes.forget_boot_definition(name);
    return false;
  }

 private:
  Runtime& runtime_;
  jdk::Java java_;
  HashSet<std::string> seen_;
};

}  // namespace

bool define_boot_classes(Runtime& runtime, jdk::Java java) {
  BootDefiner definer(runtime, java);
  definer.define(kPerfClass);
  if (!definer.define(jdk::kEventClass) || !definer.define(jdk::kJvmClass)) return false;
  for (const char* writer : kWriterClasses) definer.define(writer);
  for (const char* caller : ClassHook::kCallersOfStubs) definer.define(caller);
  for (const char* changed : {jdk::kRepositoryChunkClass, jdk::kOldStringPoolClass}) definer.define(changed);
  // One of these that has loaded gets its warning when jdk.jfr registers it.
  for (const char* list : kEventLists) {
    const Bytes bytes = read_boot_class(java, list);
    if (bytes.empty()) continue;
    for (const std::string_view name : classfile::ClassFile(bytes).pool.class_names()) {
      if (is_in_event_package(name)) definer.define(std::string(name));
    }
  }
  return true;
}

}  // namespace jfrnative::jni
