#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "periodic/os/system_files.h"

// Counters that only grow, and the rates between two readings of them.
namespace jfrnative::periodic {

struct CpuTime {
  double user = 0;  // seconds
  double system = 0;
};

struct CpuReading {
  double seconds = 0;
  CpuTime process;
  int64_t busy_ticks = 0;
  int64_t all_ticks = 0;
  int64_t context_switches = 0;
  int processors = 0;  // 0 if the machine's counters cannot be read
};
CpuReading read_cpu(const SystemFiles& files, double seconds);

// Fractions of what all the machine's processors could have done.
struct CpuLoad {
  double user;
  double system;
  double machine;
};
// Nothing if the kernel's counters have not moved.
std::optional<CpuLoad> cpu_load(const CpuReading& before, const CpuReading& after);

struct Traffic {
  std::string interface;
  int64_t received;  // bytes
  int64_t sent;
};
std::vector<Traffic> read_traffic(const SystemFiles& files);
// What has moved in between, for the interfaces on which something has.
std::vector<Traffic> traffic_between(const std::vector<Traffic>& before, const std::vector<Traffic>& after);

}  // namespace jfrnative::periodic
