#include "periodic/events/events.h"
#include "periodic/request.h"
#include "periodic/vm/reports.h"

namespace jfrnative::periodic {

void take_compiler_configuration(Request& request) {
  const Flags& flags = request.sources.flags();
  request.emit({{"threadCount", flags.value("CICompilerCount")},
                {"tieredCompilation", flags.value("TieredCompilation")},
                {"dynamicCompilerThreadCount", flags.value("UseDynamicNumberOfCompilerThreads")}});
}

void take_compiler_statistics(Request& request) {
  const hotspot::PerfCounters& counters = request.sources.perf_counters();
  const std::optional<int64_t> ticks = counters.read("java.ci.totalTime");
  const int64_t ticks_per_milli = counters.read("sun.os.hrt.frequency").value_or(0) / 1000;
  request.emit({{"compileCount", counters.read("sun.ci.totalCompiles")},
                {"bailoutCount", counters.read("sun.ci.totalBailouts")},
                {"invalidatedCount", counters.read("sun.ci.totalInvalidates")},
                {"osrCompileCount", counters.read("sun.ci.osrCompiles")},
                {"standardCompileCount", counters.read("sun.ci.standardCompiles")},
                {"osrBytesCompiled", counters.read("sun.ci.osrBytes")},
                {"standardBytesCompiled", counters.read("sun.ci.standardBytes")},
                {"nmethodsSize", counters.read("sun.ci.nmethodSize")},
                {"nmethodCodeSize", counters.read("sun.ci.nmethodCodeSize")},
                {"totalTimeSpent", ticks && ticks_per_milli > 0 ? *ticks / ticks_per_milli : Value()}});
}

void take_code_cache_configuration(Request& request) {
  const Flags& flags = request.sources.flags();
  const auto bound = [&](std::string_view field) {
    const hotspot::Address address = request.sources.vm->address("CodeCache", field);
    return address != 0 ? hotspot::load(address) : Value();
  };
  request.emit({{"initialSize", flags.value("InitialCodeCacheSize")},
                {"reservedSize", flags.value("ReservedCodeCacheSize")},
                {"nonNMethodSize", flags.value("NonNMethodCodeHeapSize")},
                {"profiledSize", flags.value("ProfiledCodeHeapSize")},
                {"nonProfiledSize", flags.value("NonProfiledCodeHeapSize")},
                {"expansionSize", flags.value("CodeCacheExpansionSize")},
                {"minBlockLength", flags.value("CodeCacheMinBlockLength")},
                {"startAddress", bound("_low_bound")},
                {"reservedTopAddress", bound("_high_bound")}});
}

void take_code_cache_statistics(Request& request) {
  const std::string report = request.run_command("Compiler.codecache");
  for (const CodeHeap& heap : parse_code_heaps(report)) {
    request.emit({{"codeBlobType", heap.name},
                  {"startAddress", heap.start},
                  {"reservedTopAddress", heap.top},
                  {"entryCount", heap.blobs},
                  {"methodCount", heap.methods},
                  {"adaptorCount", heap.adapters},
                  {"unallocatedCapacity", heap.free},
                  {"fullCount", heap.times_full}});
  }
}

void take_sweeper_configuration(Request& request) {
  const Flags& flags = request.sources.flags();
  const Value percent = flags.value("SweeperThreshold");
  const auto reserved = static_cast<double>(flags.value("ReservedCodeCacheSize").integer);
  const bool has_threshold = percent.kind == Value::Kind::kReal;
  request.emit({{"sweeperEnabled", flags.value("MethodFlushing")},
                {"flushingEnabled", flags.value("UseCodeCacheFlushing")},
                {"sweepThreshold", has_threshold ? static_cast<int64_t>(reserved * percent.real / 100) : Value()}});
}

}  // namespace jfrnative::periodic
