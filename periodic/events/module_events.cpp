#include "periodic/events/events.h"
#include "periodic/request.h"
#include "periodic/vm/java_objects.h"

// java.lang.Module has no way to list its edges, so they are read from its fields. A native image hides those.
namespace jfrnative::periodic {
namespace {

template <typename Visit>
void for_each_boot_module(jdk::Java java, Visit visit) {
  jobject layer = java.call_static("java/lang/ModuleLayer", "boot", "()Ljava/lang/ModuleLayer;");
  jobject by_name = java.object_field(layer, "nameToModule", "Ljava/util/Map;");  // modules() would load streams
  for_each_element(java, to_array(java, java.call(by_name, "values", "()Ljava/util/Collection;")), visit);
}

// Calls `visit` with both modules and the value of each edge that was added to a module after it was resolved.
template <typename Visit>
void for_each_added_edge(jdk::Java java, const char* kind, Visit visit) {
  jclass holder = java.find_class("java/lang/Module$ReflectionData");
  jfieldID field = java.checked(java->GetStaticFieldID(holder, kind, "Ljava/lang/WeakPairMap;"));
  jobject pairs =
      java.object_field(java->GetStaticObjectField(holder, field), "map", "Ljava/util/concurrent/ConcurrentHashMap;");
  for_each_entry(java, pairs, [&](jobject pair, jobject value) {
    jobject from = java.call(pair, "first", "()Ljava/lang/Object;");
    jobject to = java.call(pair, "second", "()Ljava/lang/Object;");
    if (from != nullptr && to != nullptr) visit(from, to, value);
  });
}

// Null for a module without a name, which stands for many.
Key named_module_key(const Request& request, jobject module) {
  const bool is_named = request.java.call<bool>(module, "isNamed", "()Z");
  return is_named ? request.sources.host.classes().module_key(request.java, module) : 0;
}

Key package_key(const Request& request, jobject module, jobject name) {
  return request.sources.host.classes().package_key(request.java, module, static_cast<jstring>(name));
}

void take_resolved_reads(Request& request) {
  const jdk::Java java = request.java;
  host::Classes& classes = request.sources.host.classes();
  for_each_boot_module(java, [&](jobject module) {
    jobject reads = java.object_field(module, "reads", "Ljava/util/Set;");
    if (reads == nullptr) return;
    const Key source = classes.module_key(java, module);
    for_each_element(java, to_array(java, reads), [&](jobject required) {
      request.emit({{"source", source}, {"requiredModule", classes.module_key(java, required)}});
    });
  });
}

void take_resolved_exports(Request& request) {
  const jdk::Java java = request.java;
  Recorder& recorder = request.sources.host.recorder();
  for_each_boot_module(java, [&](jobject module) {
    jobject exports = java.object_field(module, "exportedPackages", "Ljava/util/Map;");
    if (exports == nullptr) return;
    for_each_entry(java, exports, [&](jobject name, jobject targets) {
      const Key package = package_key(request, module, name);
      recorder.constants().use(recorder.schema().core().package, package, Constants::Hold::kYes);
      for_each_element(java, to_array(java, targets), [&](jobject target) {
        request.emit({{"exportedPackage", package}, {"targetModule", named_module_key(request, target)}});
      });
    });
  });
}

}  // namespace

void take_module_reads(Request& request) {
  if (jdk::in_native_image) return;
  request.repeat(take_resolved_reads);
  for_each_added_edge(request.java, "reads", [&](jobject from, jobject to, jobject) {
    if (const Key required = named_module_key(request, to); required != 0) {
      request.emit({{"source", named_module_key(request, from)}, {"requiredModule", required}});
    }
  });
}

void take_module_exports(Request& request) {
  if (jdk::in_native_image) return;
  request.repeat(take_resolved_exports);
  for_each_added_edge(request.java, "exports", [&](jobject from, jobject to, jobject packages) {
    for_each_entry(request.java, packages, [&](jobject name, jobject) {
      request.emit(
          {{"exportedPackage", package_key(request, from, name)}, {"targetModule", named_module_key(request, to)}});
    });
  });
}

}  // namespace jfrnative::periodic
