#include "jdk/glue.h"

#include "jdk/glue_classes.h"
#include "jdk/java_thread.h"
#include "jdk/references.h"
#include "support/error.h"

namespace jfrnative::jdk {
namespace {

using namespace std::string_view_literals;

constexpr GlueClass kGlueClasses[] = {
#include "glue_classes.inc"
};

}  // namespace

std::span<const GlueClass> glue_classes() {
  return kGlueClasses;
}

jclass define_glue(Java java, std::string_view name, std::span<const JNINativeMethod> natives) {
  if (in_native_image) {
    jclass built_in = java.find_class(std::string(name).c_str());
    bind_those_present(java, built_in, natives);
    return built_in;
  }
  jclass outer = nullptr;
  for (const GlueClass& glue : kGlueClasses) {
    if (glue.name.substr(0, glue.name.find('$')) != name) continue;
    jclass defined =
        java->DefineClass(std::string(glue.name).c_str(), nullptr, reinterpret_cast<const jbyte*>(glue.bytes.data()),
                          static_cast<jsize>(glue.bytes.size()));
    if (defined == nullptr) {
      const std::string cause = java.take_exception();
      defined = java.load_class(glue.name);
      if (defined == nullptr) throw Error("cannot define the class {}: {}", glue.name, cause);
    }
    if (glue.name == name) outer = defined;
  }
  if (outer == nullptr) throw Error("the library was built without the class {}", name);
  if (natives.empty()) return outer;
  if (name.starts_with("jfrnative/")) {
    java.checked(java->RegisterNatives(outer, natives.data(), static_cast<jint>(natives.size())));
  } else {
    register_jdk_natives(java, outer, natives);
  }
  return outer;
}

void bind_those_present(Java java, jclass type, std::span<const JNINativeMethod> natives) {
  for (const JNINativeMethod& native : natives) {
    if (java->RegisterNatives(type, &native, 1) != JNI_OK) java->ExceptionClear();
  }
}

void register_jdk_natives(Java java, jclass type, std::span<const JNINativeMethod> natives) {
  const GlobalRef global(java, type);
  run_under_boot_frames(java, [&](Java inner) {
    inner->RegisterNatives(global.as_class(), natives.data(), static_cast<jint>(natives.size()));
  });
}

}  // namespace jfrnative::jdk
