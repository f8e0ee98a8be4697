#include "periodic/events/events.h"
#include "periodic/request.h"
#include "periodic/vm/reports.h"

namespace jfrnative::periodic {
namespace {

void emit_loader(Request& request, const LoaderStatistics& statistics, jobject loader, jfieldID parent_field) {
  host::Classes& classes = request.sources.host.classes();
  const jdk::Java java = request.java;
  jobject parent = loader != nullptr ? java->GetObjectField(loader, parent_field) : nullptr;
  request.emit({{"classLoader", loader != nullptr ? classes.loader_key(java, loader) : 0},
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
  jfieldID parent = java.field(java.find_class("java/lang/ClassLoader"), "parent", "Ljava/lang/ClassLoader;");
  bool is_fresh = false;
  for (const LoaderStatistics& statistics : parse_loaders(request.run_command("VM.classloader_stats"))) {
    const jdk::LocalFrame frame(java);
    jobject loader = index ? index->find(java, statistics.loader_data) : nullptr;
    if (loader == nullptr && !statistics.is_boot && statistics.ordinary.count > 0 && !std::exchange(is_fresh, true)) {
      index = std::make_shared<LoaderIndex>(java, *request.sources.vm);
      request.sources.last_loaders.exchange(index);
      loader = index->find(java, statistics.loader_data);
    }
    if (loader != nullptr || statistics.is_boot) emit_loader(request, statistics, loader, parent);
  }
}

}  // namespace jfrnative::periodic
