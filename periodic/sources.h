#pragma once

#include "host/java_host.h"
#include "hotspot/perf_counters.h"
#include "periodic/catalogue.h"
#include "periodic/os/activity.h"
#include "periodic/os/cgroup.h"
#include "periodic/secrets/redactor.h"
#include "periodic/shared.h"
#include "periodic/vm/flags.h"
#include "periodic/vm/loader_index.h"
#include "periodic/vm/management.h"

namespace jfrnative::periodic {

struct TrafficReading {
  double seconds = 0;
  std::vector<Traffic> interfaces;
};

struct ThreadTimes {
  struct Nanos {
    int64_t total = 0;
    int64_t user = 0;
  };

  int64_t ticks = 0;
  HashMap<Key, Nanos> by_thread;
};

struct CommandLine {
  double read_at = 0;
  std::string masked;
};
struct Processes {
  double listed_at = 0;
  std::string stamp;
  std::vector<std::string> ids;
  HashMap<std::string, CommandLine> lines;  // by pid
};

// Where periodic events get their values, and what they remember from one time to the next. Thread-safe.
class Sources {
 public:
  Sources(host::JavaHost& java_host, const Redactor& secrets, const hotspot::VmStructs* vm_structs);

  // For the sources of periodic events. It opens the source if need be.
  bool has(jdk::Java java, Source source);

  double seconds() const;
  const Cgroups& cgroups();
  // Null if the VM has none.
  const Management* management(jdk::Java java);
  // These need `vm`.
  const Flags& flags();
  const hotspot::PerfCounters& perf_counters();

  host::JavaHost& host;
  const Redactor& redactor;
  const hotspot::VmStructs* const vm;  // null unless it is HotSpot
  const SystemFiles files;

  Last<CpuReading> last_load{read_cpu(files, seconds())};
  Last<CpuReading> last_switches{last_load.get()};
  Last<TrafficReading> last_traffic;
  Last<std::shared_ptr<const ThreadTimes>> last_thread_times{std::make_shared<ThreadTimes>()};
  Last<Processes> last_processes;
  Last<std::shared_ptr<const LoaderIndex>> last_loaders;

 private:
  Kept<Cgroups> cgroups_;
  Kept<std::unique_ptr<const Management>> management_;
  Kept<Flags> flags_;
  Kept<hotspot::PerfCounters> perf_counters_;
};

}  // namespace jfrnative::periodic
