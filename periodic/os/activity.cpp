#include "periodic/os/activity.h"

#include <sys/resource.h>

#include <algorithm>

#include "periodic/text.h"
#include "support/hash_map.h"

namespace jfrnative::periodic {
namespace {

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

}  // namespace

CpuReading read_cpu(const SystemFiles& files, double seconds) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  CpuReading reading{.seconds = seconds, .process = {seconds_of(usage.ru_utime), seconds_of(usage.ru_stime)}};

  // user, nice, system, idle, iowait, irq, softirq, steal. Later columns are parts of the first two.
  const std::string stat = files.read("/proc/stat");
  const std::vector<std::string_view> columns = split(value_of(stat, "cpu").value_or(""));
  for (size_t i = 0; i < std::min<size_t>(columns.size(), 8); i++) {
    const int64_t ticks = leading_number(columns[i]).value_or(0);
    reading.all_ticks += ticks;
    if (i != 3 && i != 4 && i != 7) reading.busy_ticks += ticks;
  }
  for (size_t at = 0; (at = stat.find("\ncpu", at)) != std::string::npos; at++) reading.processors++;
  reading.context_switches = number_of(stat, "ctxt").value_or(0);
  return reading;
}

std::optional<CpuLoad> cpu_load(const CpuReading& before, const CpuReading& after) {
  const double capacity = (after.seconds - before.seconds) * after.processors;
  if (before.processors == 0 || capacity <= 0 || after.all_ticks <= before.all_ticks) return std::nullopt;
  const double user = std::clamp((after.process.user - before.process.user) / capacity, 0.0, 1.0);
  const double system = std::clamp((after.process.system - before.process.system) / capacity, 0.0, 1 - user);
  const double machine = static_cast<double>(after.busy_ticks - before.busy_ticks) /
                         static_cast<double>(after.all_ticks - before.all_ticks);
  // The machine's counters are coarser than ours.
  return CpuLoad{user, system, std::min(std::max(machine, user + system), 1.0)};
}

std::vector<Traffic> read_traffic(const SystemFiles& files) {
  std::vector<Traffic> interfaces;
  const std::string table = files.read("/proc/net/dev");
  for (const std::string_view line : split(table, "\n")) {
    const size_t colon = line.rfind(':');
    const std::vector<std::string_view> columns = split(line.substr(colon + 1));
    if (colon == std::string_view::npos || columns.size() < 9) continue;
    interfaces.push_back({std::string(trim(line.substr(0, colon))), leading_number(columns[0]).value_or(0),
                          leading_number(columns[8]).value_or(0)});
  }
  return interfaces;
}

std::vector<Traffic> traffic_between(const std::vector<Traffic>& before, const std::vector<Traffic>& after) {
  HashMap<std::string_view, const Traffic*> earlier;
  for (const Traffic& traffic : before) earlier[traffic.interface] = &traffic;
  std::vector<Traffic> moved;
  for (const Traffic& now : after) {
    const auto then = earlier.find(now.interface);
    if (then == earlier.end()) continue;
    // The counters start again when an interface is made anew.
    const int64_t received = std::max<int64_t>(now.received - then->second->received, 0);
    const int64_t sent = std::max<int64_t>(now.sent - then->second->sent, 0);
    if (received + sent > 0) moved.push_back({now.interface, received, sent});
  }
  return moved;
}

}  // namespace jfrnative::periodic
