#include "periodic/machine.h"

#include <sys/sysinfo.h>

#include "periodic/os/cgroup.h"

namespace jfrnative::periodic {
namespace {

int64_t host_bytes(unsigned long sysinfo::* amount) {
  struct sysinfo info{};
  return sysinfo(&info) == 0 ? static_cast<int64_t>(info.*amount) * info.mem_unit : -1;
}

}  // namespace

bool is_containerized() {
  return Cgroups(SystemFiles()).is_container();
}

int64_t host_total_memory() {
  return host_bytes(&sysinfo::totalram);
}

int64_t host_total_swap() {
  return host_bytes(&sysinfo::totalswap);
}

}  // namespace jfrnative::periodic
