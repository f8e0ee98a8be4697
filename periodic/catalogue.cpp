#include "periodic/catalogue.h"

#include "periodic/events/events.h"
#include "periodic/request.h"

namespace jfrnative::periodic {
namespace {

using enum Source;
using Kind = Flags::Kind;

constexpr SourceInfo kSourceInfos[] = {
    {kOs, "The operating system", "Linux, with /proc"},
    {kJava, "Java calls", "JNI"},
    {kManagement, "Management", "the module java.management"},
    {kJvmti, "JVMTI", "the VM's JVMTI callbacks"},
    {kHotSpot, "HotSpot's structures", "a VM of the HotSpot family, such as Zero"},
    {kCommands, "HotSpot's diagnostic commands", "a VM of the HotSpot family, and the module jdk.management"},
    {kCompiler, "HotSpot's compilers", "a VM of the HotSpot family that compiles, without -XX:-UsePerfData"},
    {kRecorder, "The recorder", "nothing"},
    {kJdk, "The JDK's own Java code", "a way to rewrite classes"},
};

// once<f> takes the events a single time, and repeats them in later chunks.
// clang-format off
constexpr BuiltInEvent kBuiltInEvents[] = {
    {"OSInformation", kOs, once<take_os_information>},
    {"CPUInformation", kOs, once<take_cpu_information>},
    {"VirtualizationInformation", kOs, once<take_virtualization>},
    {"CPUTimeStampCounter", kOs, once<take_time_stamp_counter>},
    {"CPULoad", kOs, take_cpu_load, "Left out if the kernel's counters have not moved since the last one."},
    {"ThreadContextSwitchRate", kOs, take_context_switch_rate},
    {"PhysicalMemory", kOs, take_physical_memory, "That of the container (cgroup v1 or v2), if it has a limit."},
    {"SwapSpace", kOs, take_swap_space, "That of the container, if it has a limit."},
    {"ResidentSetSize", kOs, take_resident_set},
    {"NetworkUtilization", kOs, take_network_utilization, "From the second reading on, for interfaces with traffic."},
    {"NativeLibrary", kOs, take_native_libraries},
    {"SystemProcess", kOs, take_system_processes, "A command line may be up to a second old."},
    {"InitialEnvironmentVariable", kOs, once<take_environment>},

    {"JVMInformation", kJava, once<take_jvm_information>},
    {"InitialSystemProperty", kJava, once<take_system_properties>, "Has the JDK's properties as well as the VM's."},
    {"JavaAgent", kJava, once<take_java_agents>, "Those on the command line, without their start-up times."},
    {"NativeAgent", kJava, once<take_native_agents>, "Those on the command line, without their start-up times."},
    {"ModuleRequire", kJava, take_module_reads, "The boot layer, and edges added at run time."},
    {"ModuleExport", kJava, take_module_exports, "The boot layer, and edges added at run time."},
    {"ThreadDump", kJava, take_thread_dump, "Shows locks only where the VM has diagnostic commands."},

    {"ThreadStart", kJava, nullptr, "This and those below need OpenJDK's `libjava.so`."},
    {"ThreadSleep", kJava, nullptr, "From JDK 21 it is the JDK's own."},
    {"SystemGC", kJava},
    {"Shutdown", kJava},
    {"NativeLibraryLoad", kJava, nullptr, "For `System.load` and `loadLibrary`."},
    {"NativeLibraryUnload", kJava, nullptr, "For the libraries of a class loader that has gone."},
    {"RedefineClasses", kJava, nullptr, "For Java agents, not native ones."},
    {"RetransformClasses", kJava, nullptr, "For Java agents, not native ones."},
    {"ClassRedefinition", kJava, nullptr, "For Java agents, not native ones."},

    {"JavaThreadStatistics", kManagement, take_thread_statistics},
    {"ThreadCPULoad", kManagement, take_thread_cpu_load, "Over the period. With JVMTI, also as a thread ends."},
    {"ThreadAllocationStatistics", kManagement, take_thread_allocations},
    {"ClassLoadingStatistics", kManagement, take_class_loading_statistics},
    {"GCHeapMemoryUsage", kManagement, take_heap_usage},
    {"GCHeapMemoryPoolUsage", kManagement, take_heap_pool_usage},
    {"GarbageCollection", kManagement, nullptr, "See [collections](#collections), as for those below."},
    {"YoungGarbageCollection", kManagement},
    {"OldGarbageCollection", kManagement},
    {"GCPhasePause", kManagement},
    {"GCHeapSummary", kManagement},
    {"MetaspaceSummary", kManagement},

    {"ExecutionSample", kJvmti, nullptr, "See [sampling](sampling.md), as for all samples."},
    {"NativeMethodSample", kJvmti},
    {"ObjectAllocationSample", kJvmti},
    {"ObjectAllocationInNewTLAB", kJvmti, nullptr, "A sample; `tlabSize` is the bytes that it stands for."},
    {"ObjectAllocationOutsideTLAB", kJvmti, nullptr, "A sample that is larger than the sampling interval."},
    {"OldObjectSample", kJvmti},
    {"ObjectCount", kJvmti, take_object_counts, "Forces a collection, as in HotSpot."},
    {"JavaMonitorEnter", kJvmti, nullptr, "`previousOwner` is who held the lock when the thread blocked, on HotSpot."},
    {"JavaMonitorWait", kJvmti, nullptr, "Has a `notifier` on HotSpot, unless C2 has compiled the call of `notify`."},
    {"ThreadEnd", kJvmti},
    {"ClassLoad", kJvmti, nullptr, "Has a duration only within `Class.forName` or `defineClass`."},
    {"ClassDefine", kJvmti},
    {"ClassUnload", kJvmti, nullptr, "Noticed within a second, and before a chunk ends."},
    {"Compilation", kJvmti, nullptr, "Only with a `threshold` of 0, since JVMTI gives no duration. No failures."},

    {"CPUTimeSample", kHotSpot},
    {"CPUTimeSamplesLost", kHotSpot, nullptr, "Without a thread."},
    {"ThreadPark", kHotSpot},
    {"VirtualThreadPinned", kHotSpot, nullptr, "From JDK 24 only for parks. Before that it is the JDK's own."},
    {"JavaMonitorStatistics", kHotSpot, take_monitor_statistics},
    {"GCCPUTime", kHotSpot, nullptr, "For Serial, Parallel and G1."},
    {"TenuringDistribution", kHotSpot, nullptr, "For Serial and G1."},
    {"BooleanFlag", kHotSpot, take_flags<Kind::kBoolean>},
    {"IntFlag", kHotSpot, take_flags<Kind::kInt>},
    {"UnsignedIntFlag", kHotSpot, take_flags<Kind::kUnsignedInt>},
    {"LongFlag", kHotSpot, take_flags<Kind::kLong>},
    {"UnsignedLongFlag", kHotSpot, take_flags<Kind::kUnsignedLong>},
    {"DoubleFlag", kHotSpot, take_flags<Kind::kDouble>},
    {"StringFlag", kHotSpot, take_flags<Kind::kString>},
    {"BooleanFlagChanged", kHotSpot, nullptr, "Like its kin, noticed within a second, and before a chunk ends."},
    {"IntFlagChanged", kHotSpot},
    {"UnsignedIntFlagChanged", kHotSpot},
    {"LongFlagChanged", kHotSpot},
    {"UnsignedLongFlagChanged", kHotSpot},
    {"DoubleFlagChanged", kHotSpot},
    {"StringFlagChanged", kHotSpot},
    {"GCConfiguration", kHotSpot, take_gc_configuration},
    {"GCHeapConfiguration", kHotSpot, once<take_heap_configuration>},
    {"GCSurvivorConfiguration", kHotSpot, take_survivor_configuration},
    {"GCTLABConfiguration", kHotSpot, take_tlab_configuration},
    {"YoungGenerationConfiguration", kHotSpot, take_young_configuration},
    {"CompilerConfiguration", kHotSpot, take_compiler_configuration},
    {"CodeCacheConfiguration", kHotSpot, once<take_code_cache_configuration>},

    {"CodeCacheStatistics", kCommands, take_code_cache_statistics, "Has counts only if the cache is not segmented."},
    {"ClassLoaderStatistics", kCommands, take_class_loader_statistics, "For the loaders that have defined a class."},
    {"StringTableStatistics", kCommands, take_string_table, "Without rates."},
    {"SymbolTableStatistics", kCommands, take_symbol_table, "Without rates."},
    {"PlaceholderTableStatistics", kCommands, take_placeholder_table, "Without rates."},
    {"LoaderConstraintsTableStatistics", kCommands, take_loader_constraints_table, "Without rates."},
    {"ProtectionDomainCacheTableStatistics", kCommands, take_protection_domain_table, "Without rates."},
    {"NativeMemoryUsage", kCommands, take_native_memory, "With `-XX:NativeMemoryTracking`. Omits unused kinds."},
    {"NativeMemoryUsageTotal", kCommands, take_native_memory_total, "With `-XX:NativeMemoryTracking`."},

    {"CompilerStatistics", kCompiler, take_compiler_statistics, "Without `peakTimeSpent`."},
    {"CodeSweeperConfiguration", kCompiler, take_sweeper_configuration},

    {"DataLoss", kRecorder},
    {"Flush", kRecorder, nullptr, "Counts events and their bytes."},
    {"DumpReason", kRecorder},

    {"ActiveRecording", kJdk},
    {"ActiveSetting", kJdk},
    {"ContainerConfiguration", kJdk, nullptr, "From JDK 21, only in a container."},
    {"ContainerCPUThrottling", kJdk, nullptr, "From JDK 21, only in a container."},
    {"ContainerCPUUsage", kJdk, nullptr, "From JDK 21, only in a container."},
    {"ContainerIOUsage", kJdk, nullptr, "From JDK 21, only in a container."},
    {"ContainerMemoryUsage", kJdk, nullptr, "From JDK 21, only in a container."},
    {"Deserialization", kJdk},
    {"DirectBufferStatistics", kJdk},
    {"ExceptionStatistics", kJdk},
    {"FileForce", kJdk},
    {"FileRead", kJdk},
    {"FileWrite", kJdk},
    {"InitialSecurityProperty", kJdk},
    {"JavaErrorThrow", kJdk},
    {"JavaExceptionThrow", kJdk},
    {"MethodTiming", kJdk},
    {"MethodTrace", kJdk},
    {"ProcessStart", kJdk},
    {"SecurityPropertyModification", kJdk},
    {"SecurityProviderService", kJdk},
    {"SerializationMisdeclaration", kJdk},
    {"SocketRead", kJdk},
    {"SocketWrite", kJdk},
    {"TLSHandshake", kJdk},
    {"VirtualThreadEnd", kJdk},
    {"VirtualThreadStart", kJdk},
    {"VirtualThreadSubmitFailed", kJdk},
    {"X509Certificate", kJdk},
    {"X509Validation", kJdk},
};
// clang-format on

}  // namespace

std::span<const SourceInfo> event_sources() {
  return kSourceInfos;
}

std::span<const BuiltInEvent> built_in_events() {
  return kBuiltInEvents;
}

std::vector<Lack> lacking_events(const std::function<bool(Source)>& vm_has) {
  std::vector<Lack> lacks;
  for (const SourceInfo& info : kSourceInfos) {
    if (vm_has(info.source)) continue;
    lacks.push_back({info});
    for (const BuiltInEvent& event : kBuiltInEvents) {
      if (event.source == info.source) lacks.back().events.push_back(event.name);
    }
  }
  return lacks;
}

}  // namespace jfrnative::periodic
