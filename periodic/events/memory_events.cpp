#include "hotspot/collectors.h"
#include "periodic/events/events.h"
#include "periodic/request.h"
#include "periodic/vm/java_objects.h"
#include "periodic/vm/reports.h"

namespace jfrnative::periodic {
namespace {

// The natives of management work even if the program's modules leave its classes out.
bool has_usage_class(const Request& request) {
  return request.java.load_class("java/lang/management/MemoryUsage") != nullptr;
}

void emit_memory_usage(Request& request, Value name, jobject usage) {
  if (usage == nullptr) return;
  const auto size = [&](const char* getter) { return request.java.call<jlong>(usage, getter, "()J"); };
  request.emit(
      {{"name", name}, {"used", size("getUsed")}, {"committed", size("getCommitted")}, {"max", size("getMax")}});
}

void emit_native_memory(Request& request, bool total) {
  if (request.sources.flags().value("NativeMemoryTracking").text() == "off") return;
  const std::string report = request.run_command("VM.native_memory summary scale=1");
  for (const NativeMemory& memory : parse_native_memory(report)) {
    if ((memory.use == "Total") != total) continue;
    request.emit({{"type", memory.use}, {"reserved", memory.reserved}, {"committed", memory.committed}});
  }
}

}  // namespace

void take_heap_usage(Request& request) {
  if (has_usage_class(request)) emit_memory_usage(request, {}, request.management().heap_usage(request.java));
}

void take_heap_pool_usage(Request& request) {
  if (!has_usage_class(request)) return;
  const jdk::Java java = request.java;
  for_each_element(java, request.management().memory_pools(java), [&](jobject pool) {
    if (text_from(java, java.call(pool, "getType", "()Ljava/lang/management/MemoryType;"), "name") != "HEAP") return;
    emit_memory_usage(request, text_from(java, pool, "getName"),
                      java.call(pool, "getUsage", "()Ljava/lang/management/MemoryUsage;"));
  });
}

void take_gc_configuration(Request& request) {
  const Flags& flags = request.sources.flags();
  static const hotspot::Collectors collectors = hotspot::name_collectors(*request.sources.vm);
  request.emit({{"youngCollector", collectors.young},
                {"oldCollector", collectors.old},
                {"parallelGCThreads", flags.value("ParallelGCThreads")},
                {"concurrentGCThreads", flags.value("ConcGCThreads")},
                {"usesDynamicGCThreads", flags.value("UseDynamicNumberOfGCThreads")},
                {"isExplicitGCConcurrent", flags.value("ExplicitGCInvokesConcurrent")},
                {"isExplicitGCDisabled", flags.value("DisableExplicitGC")},
                {"pauseTarget", flags.value_if_set("MaxGCPauseMillis")},
                {"gcTimeRatio", flags.value("GCTimeRatio")}});
}

void take_heap_configuration(Request& request) {
  const Flags& flags = request.sources.flags();
  const bool is_compressed = flags.is_on("UseCompressedOops");
  request.emit({{"minSize", flags.value("MinHeapSize")},
                {"maxSize", flags.value("MaxHeapSize")},
                {"initialSize", flags.value("InitialHeapSize")},
                {"usesCompressedOops", is_compressed},
                {"compressedOopsMode", system_property(request.java, "java.vm.compressedOopsMode")},
                {"objectAlignment", flags.value("ObjectAlignmentInBytes")},
                {"heapAddressBits", is_compressed ? 32 : 64}});
}

void take_survivor_configuration(Request& request) {
  const Flags& flags = request.sources.flags();
  request.emit({{"maxTenuringThreshold", flags.value("MaxTenuringThreshold")},
                {"initialTenuringThreshold", flags.value("InitialTenuringThreshold")}});
}

void take_tlab_configuration(Request& request) {
  const Flags& flags = request.sources.flags();
  request.emit({{"usesTLABs", flags.value("UseTLAB")},
                {"minTLABSize", flags.value("MinTLABSize")},
                {"tlabRefillWasteLimit", flags.value("TLABRefillWasteFraction")}});
}

void take_young_configuration(Request& request) {
  const Flags& flags = request.sources.flags();
  request.emit({{"minSize", flags.value("NewSize")},
                {"maxSize", flags.value_if_set("MaxNewSize")},
                {"newRatio", flags.value("NewRatio")}});
}

void take_native_memory(Request& request) {
  emit_native_memory(request, false);
}

void take_native_memory_total(Request& request) {
  emit_native_memory(request, true);
}

}  // namespace jfrnative::periodic
