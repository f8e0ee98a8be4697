#include "periodic/vm/java_objects.h"

namespace jfrnative::periodic {

// The VM's own copy needs no permission, and the program cannot change it.
std::optional<std::string> system_property(jdk::Java java, std::string_view key) {
  const jdk::LocalFrame frame(java);
  return java.optional_text(java.call_static("jdk/internal/misc/VM", "getSavedProperty",
                                             "(Ljava/lang/String;)Ljava/lang/String;", java.new_string(key)));
}

std::string text_from(jdk::Java java, jobject target, const char* method) {
  return java.text(java.call(target, method, "()Ljava/lang/String;"));
}

jobject to_array(jdk::Java java, jobject collection) {
  return java.call(collection, "toArray", "()[Ljava/lang/Object;");
}

std::string java_runtime_version(jdk::Java java) {
  return text_from(java, java.call_static("java/lang/Runtime", "version", "()Ljava/lang/Runtime$Version;"), "toString");
}

}  // namespace jfrnative::periodic
