#include "periodic/sources.h"

#include "host/jvmti_host.h"

namespace jfrnative::periodic {

Sources::Sources(host::JavaHost& java_host, const Redactor& secrets, const hotspot::VmStructs* vm_structs)
    : host(java_host), redactor(secrets), vm(vm_structs) {}

bool Sources::has(jdk::Java java, Source source) {
  switch (source) {
    case Source::kManagement:
      return management(java) != nullptr;
    case Source::kJvmti:
      return dynamic_cast<host::JvmtiHost*>(&host) != nullptr;
    case Source::kHotSpot:
      return vm != nullptr && !flags().all().empty();
    case Source::kCommands:
      return has(java, Source::kHotSpot) && management(java) != nullptr && management(java)->has_commands();
    case Source::kCompiler:
      return has(java, Source::kHotSpot) && flags().is_on("UseCompiler") &&
             perf_counters().read("sun.ci.totalCompiles");
    default:
      return true;
  }
}

double Sources::seconds() const {
  return static_cast<double>(host.recorder().clock().now()) / kTicksPerSecond;
}

const Cgroups& Sources::cgroups() {
  return cgroups_.get([&] { return Cgroups(files); });
}

const Management* Sources::management(jdk::Java java) {
  return management_.get([&] { return Management::open(java, vm != nullptr); }).get();
}

const Flags& Sources::flags() {
  return flags_.get([&] { return Flags(*vm); });
}

const hotspot::PerfCounters& Sources::perf_counters() {
  return perf_counters_.get([&] { return hotspot::PerfCounters(*vm); });
}

}  // namespace jfrnative::periodic
