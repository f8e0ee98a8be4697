#include "jdk/jfr_module.h"

namespace jfrnative::jdk {
namespace {

bool optional_is_present(Java java, jobject optional) {
  return java.call<bool>(optional, "isPresent", "()Z");
}

bool jfr_module_is_resolved(Java java) {
  jobject layer = java.call_static("java/lang/ModuleLayer", "boot", "()Ljava/lang/ModuleLayer;");
  return optional_is_present(
      java, java.call(layer, "findModule", "(Ljava/lang/String;)Ljava/util/Optional;", java.new_string("jdk.jfr")));
}

}  // namespace

bool jfr_module_exists(Java java) {
  const LocalFrame frame(java);
  if (jfr_module_is_resolved(java)) return true;
  jobject finder =
      java.call_static("jdk/internal/module/ModuleBootstrap", "limitedFinder", "()Ljava/lang/module/ModuleFinder;");
  return optional_is_present(
      java, java.call(finder, "find", "(Ljava/lang/String;)Ljava/util/Optional;", java.new_string("jdk.jfr")));
}

void load_jfr_module(Java java) {
  const LocalFrame frame(java);
  if (jfr_module_is_resolved(java)) return;
  java.call_static("jdk/internal/module/Modules", "loadModule", "(Ljava/lang/String;)Ljava/lang/Module;",
                   java.new_string("jdk.jfr"));
}

jobject metadata_repository(Java java) {
  return java.call_static("jdk/jfr/internal/MetadataRepository", "getInstance",
                          "()Ljdk/jfr/internal/MetadataRepository;");
}

void request_metadata(Java java) {
  const LocalFrame frame(java);
  java.call<void>(metadata_repository(java), "storeDescriptorInJVM", "()V");
}

jlong type_id_of(Java java, jclass type) {
  const LocalFrame frame(java);
  return java.call_static<jlong>("jdk/jfr/internal/Type", "getTypeId", "(Ljava/lang/Class;)J", type);
}

Bytes describe_type(Java java, jobject type) {
  const LocalFrame frame(java);
  jobject bytes = java.construct("java/io/ByteArrayOutputStream", "()V");
  jobject output = java.construct("java/io/DataOutputStream", "(Ljava/io/OutputStream;)V", bytes);
  jobject types =
      java.call_static("java/util/Collections", "singletonList", "(Ljava/lang/Object;)Ljava/util/List;", type);
  java.call_static<void>("jdk/jfr/internal/MetadataDescriptor", "write", "(Ljava/util/List;Ljava/io/DataOutput;)V",
                         types, output);
  return java.bytes(java.call(bytes, "toByteArray", "()[B"));
}

}  // namespace jfrnative::jdk
