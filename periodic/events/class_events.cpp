#include "periodic/events/events.h"
#include "periodic/request.h"
#include "periodic/vm/java_objects.h"
#include "periodic/vm/reports.h"

namespace jfrnative::periodic {
namespace {

template <typename Visit>
void for_each_boot_module(jdk::Java java, Visit visit) {
  jobject layer = java.call_static("java/lang/ModuleLayer", "boot", "()Ljava/lang/ModuleLayer;");
  jobject by_name = java.object_field(layer, "nameToModule", "Ljava/util/Map;");  // modules() would load streams
  for_each_element(java, to_array(java, java.call(by_name, "values", "()Ljava/util/Collection;")), visit);
}

void emit_export(Request& request, jobject module, jobject package, jobject targets) {
  host::Classes& classes = request.sources.host.classes();
  Recorder& recorder = request.sources.host.recorder();
  const jdk::Java java = request.java;
  const Key key = classes.package_key(java, module, static_cast<jstring>(package));
  recorder.constants().use(recorder.schema().core().package, key, Constants::Hold::kYes);
  for_each_element(java, to_array(java, targets), [&](jobject target) {
    // A module without a name stands for everyone.
    const bool is_named = java.call<bool>(target, "isNamed", "()Z");
    request.emit({{"exportedPackage", key}, {"targetModule", is_named ? classes.module_key(java, target) : 0}});
  });
}

void emit_loader(Request& request, const LoaderStatistics& statistics, jobject loader) {
  host::Classes& classes = request.sources.host.classes();
  const jdk::Java java = request.java;
  jobject parent = nullptr;
  if (loader != nullptr) {
    // A subclass may have a field of the same name.
    parent = java->GetObjectField(
        loader, java.field(java.find_class("java/lang/ClassLoader"), "parent", "Ljava/lang/ClassLoader;"));
  }
  request.emit({{"classLoader", classes.loader_key(java, loader)},
                {"parentClassLoader", parent != nullptr ? classes.loader_key(java, parent) : 0},
                {"classLoaderData", statistics.loader_data},
                {"classCount", statistics.ordinary.count},
                {"chunkSize", statistics.ordinary.chunk_size},
                {"blockSize", statistics.ordinary.block_size},
                {"hiddenClassCount", statistics.hidden.count},
                {"hiddenChunkSize", statistics.hidden.chunk_size},
                {"hiddenBlockSize", statistics.hidden.block_size}});
}

}  // namespace

void take_class_loading_statistics(Request& request) {
  request.emit({{"loadedClassCount", request.read(counters::kLoadedClasses)},
                {"unloadedClassCount", request.read(counters::kUnloadedClasses)}});
}

void take_class_loader_statistics(Request& request) {
  const jdk::Java java = request.java;
  std::shared_ptr<const LoaderIndex> index = request.sources.last_loaders.get();
  bool is_fresh = false;
  for (const LoaderStatistics& statistics : parse_loaders(request.run_command("VM.classloader_stats"))) {
    const jdk::LocalFrame frame(java);
    jobject loader = index ? index->find(java, statistics.loader_data) : nullptr;
    if (loader == nullptr && !statistics.is_boot && statistics.ordinary.count > 0 && !std::exchange(is_fresh, true)) {
      index = std::make_shared<LoaderIndex>(java, *request.sources.vm);
      request.sources.last_loaders.exchange(index);
      loader = index->find(java, statistics.loader_data);
    }
    if (loader != nullptr || statistics.is_boot) emit_loader(request, statistics, loader);
  }
}

void take_module_reads(Request& request) {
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

void take_module_exports(Request& request) {
  for_each_boot_module(request.java, [&](jobject module) {
    jobject exports = request.java.object_field(module, "exportedPackages", "Ljava/util/Map;");
    if (exports == nullptr) return;
    for_each_entry(request.java, exports,
                   [&](jobject package, jobject targets) { emit_export(request, module, package, targets); });
  });
}

}  // namespace jfrnative::periodic
