#include "periodic/os/memory.h"

#include <algorithm>

#include "periodic/text.h"

namespace jfrnative::periodic {
namespace {

constexpr int64_t kKilobyte = 1024;

std::optional<Capacity> machine_capacity(const SystemFiles& files, std::string_view total_key,
                                         std::string_view free_key) {
  const std::string meminfo = files.read("/proc/meminfo");
  const std::optional<int64_t> total = number_of(meminfo, total_key);
  const std::optional<int64_t> free = number_of(meminfo, free_key);
  if (!total || !free) return std::nullopt;
  return Capacity{*total * kKilobyte, (*total - *free) * kKilobyte};
}

template <typename Usage>
std::optional<Capacity> within_limit(std::optional<Capacity> machine, std::optional<int64_t> limit, Usage usage) {
  if (!limit || (machine && machine->total <= *limit)) return machine;
  const std::optional<int64_t> used = usage();
  return used ? Capacity{*limit, std::min(*used, *limit)} : machine;
}

}  // namespace

std::optional<Capacity> physical_memory(const SystemFiles& files, const Cgroups& cgroups) {
  return within_limit(machine_capacity(files, "MemTotal", "MemAvailable"), cgroups.memory_limit(),
                      [&] { return cgroups.memory_usage(); });
}

std::optional<Capacity> swap_space(const SystemFiles& files, const Cgroups& cgroups) {
  const std::optional<Capacity> machine = machine_capacity(files, "SwapTotal", "SwapFree");
  if (machine && machine->total == 0) return machine;
  return within_limit(machine, cgroups.swap_limit(), [&] { return cgroups.swap_usage(); });
}

std::optional<ResidentSet> resident_set(const SystemFiles& files) {
  const std::string status = files.read("/proc/self/status");
  const std::optional<int64_t> size = number_of(status, "VmRSS");
  const std::optional<int64_t> peak = number_of(status, "VmHWM");
  if (!size || !peak) return std::nullopt;
  return ResidentSet{*size * kKilobyte, *peak * kKilobyte};
}

}  // namespace jfrnative::periodic
