#pragma once

#include <cstdint>
#include <optional>

#include "periodic/os/cgroup.h"
#include "periodic/os/system_files.h"

// All sizes are in bytes.
namespace jfrnative::periodic {

struct Capacity {
  int64_t total;
  int64_t used;
};

// Those of the container if it has less than the machine.
std::optional<Capacity> physical_memory(const SystemFiles& files, const Cgroups& cgroups);
std::optional<Capacity> swap_space(const SystemFiles& files, const Cgroups& cgroups);

struct ResidentSet {
  int64_t size;
  int64_t peak;
};
std::optional<ResidentSet> resident_set(const SystemFiles& files);

}  // namespace jfrnative::periodic
