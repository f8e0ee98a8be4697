#include "host/heap/heap_tags.h"
#include "host/jvmti_calls.h"
#include "periodic/events/events.h"
#include "periodic/request.h"

namespace jfrnative::periodic {
namespace {

struct ObjectTotal {
  int64_t count = 0;
  int64_t bytes = 0;
};

// A class with less of the heap than this is left out, as in HotSpot.
constexpr double kLeastShareOfHeap = 0.005;

}  // namespace

void take_object_counts(Request& request) {
  const jdk::Java java = request.java;
  const host::HeapTags tags(java.vm());
  jvmtiEnv* jvmti = tags.jvmti();
  // The walk would count dead objects too.
  host::check_jvmti(jvmti, jvmti->ForceGarbageCollection(), "collect garbage");

  const std::vector<jclass> classes = host::loaded_classes(java, jvmti);
  for (jlong index = 0; index < std::ssize(classes); index++) jvmti->SetTag(classes[index], index + 1);
  std::vector<ObjectTotal> by_tag(classes.size() + 1);
  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_iteration_callback = [](jlong class_tag, jlong size, jlong*, jint, void* totals) -> jint {
    ObjectTotal& total = static_cast<ObjectTotal*>(totals)[class_tag];
    total = {total.count + 1, total.bytes + size};
    return 0;
  };
  host::check_jvmti(jvmti, jvmti->IterateThroughHeap(0, nullptr, &callbacks, by_tag.data()), "walk the heap");

  double all_bytes = 0;
  for (const ObjectTotal& total : by_tag) all_bytes += static_cast<double>(total.bytes);
  for (size_t index = 0; index < classes.size(); index++) {
    const ObjectTotal& total = by_tag[index + 1];
    if (static_cast<double>(total.bytes) < all_bytes * kLeastShareOfHeap) continue;
    request.emit({{"objectClass", request.sources.host.classes().class_key(java, classes[index])},
                  {"count", total.count},
                  {"totalSize", total.bytes}});
  }
}

}  // namespace jfrnative::periodic
