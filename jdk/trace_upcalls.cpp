#include "jdk/trace_upcalls.h"

#include "support/unicode.h"

namespace jfrnative::jdk {
namespace {

constexpr const char* kTraceUpcallsClass = "jdk/jfr/internal/JVMUpcalls";

std::string element_as_in_class_file(Java java, jobjectArray texts, jsize index) {
  const LocalFrame frame(java);
  auto* text = static_cast<jstring>(java.checked(java->GetObjectArrayElement(texts, index)));
  if (text == nullptr) return "";
  std::string result(java->GetStringUTFLength(text), '\0');
  java->GetStringUTFRegion(text, 0, java->GetStringLength(text), result.data());
  return result;
}

}  // namespace

std::vector<classfile::MethodFilter> read_method_filters(Java java, jobjectArray classes, jobjectArray methods,
                                                         jobjectArray annotations, jintArray modifications) {
  std::vector<classfile::MethodFilter> filters;
  for (jsize i = 0; i < java->GetArrayLength(classes); i++) {
    filters.push_back({element_as_in_class_file(java, classes, i), element_as_in_class_file(java, methods, i),
                       element_as_in_class_file(java, annotations, i)});
    java->GetIntArrayRegion(modifications, i, 1, &filters.back().modification);
    java.check();
  }
  return filters;
}

std::optional<Bytes> add_trace_calls(Java java, jobject module, jobject loader, const std::string& class_name,
                                     ByteView class_file, std::span<const TracedMethod> methods) {
  const LocalFrame frame(java);
  const auto count = static_cast<jsize>(methods.size());
  jlongArray ids = java.checked(java->NewLongArray(count));
  jintArray modifications = java.checked(java->NewIntArray(count));
  std::vector<std::string> names;
  std::vector<std::string> descriptors;
  for (jsize i = 0; i < count; i++) {
    java->SetLongArrayRegion(ids, i, 1, &methods[i].id);
    java->SetIntArrayRegion(modifications, i, 1, &methods[i].modification);
    names.push_back(from_modified_utf8(methods[i].method.name));
    descriptors.push_back(from_modified_utf8(methods[i].method.descriptor));
  }
  jobject result = java.call_static(
      kTraceUpcallsClass, "onMethodTrace",
      "(Ljava/lang/Module;Ljava/lang/ClassLoader;Ljava/lang/String;[B[J[Ljava/lang/String;[Ljava/lang/String;[I)[B",
      module, loader, java.new_string(from_modified_utf8(class_name)), java.new_bytes(class_file), ids,
      java.new_strings(names), java.new_strings(descriptors), modifications);
  return result == nullptr ? std::nullopt : std::optional(java.bytes(result));
}

void publish_method_timers(Java java, jlong class_id) {
  const LocalFrame frame(java);
  java.call_static<void>(kTraceUpcallsClass, "publishMethodTimersForClass", "(J)V", class_id);
}

}  // namespace jfrnative::jdk
