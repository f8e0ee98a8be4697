#include <fcntl.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "periodic/machine.h"
#include "periodic/os/activity.h"
#include "periodic/os/identity.h"
#include "periodic/os/memory.h"
#include "periodic/os/processes.h"
#include "support/file.h"
#include "temporary_directory.h"

namespace jfrnative::periodic {
namespace {

using namespace std::string_view_literals;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::Optional;

class Machine : public testing::Test {
 protected:
  void put(const std::string& name, std::string_view content) {
    std::filesystem::create_directories(std::filesystem::path(files.path(name)).parent_path());
    File(files.path(name), O_WRONLY | O_CREAT | O_TRUNC).write(bytes_of(content));
  }
  void put_meminfo() {
    put("/proc/meminfo", "MemTotal: 100 kB\nMemAvailable: 60 kB\nSwapTotal: 9 kB\nSwapFree: 8 kB\n");
  }

  TemporaryDirectory root;
  SystemFiles files{root.path()};
};

TEST_F(Machine, WithoutItsFilesHasNoValues) {
  const Cgroups cgroups(files);
  EXPECT_FALSE(cgroups.is_container());
  EXPECT_FALSE(physical_memory(files, cgroups));
  EXPECT_FALSE(swap_space(files, cgroups));
  EXPECT_FALSE(resident_set(files));
  EXPECT_FALSE(describe_processors(files));
  EXPECT_FALSE(cpu_load(read_cpu(files, 0), read_cpu(files, 1)));
  EXPECT_TRUE(read_traffic(files).empty());
  EXPECT_TRUE(list_process_ids(files).empty());
}

TEST_F(Machine, Version2TakesTheTightestAncestor) {
  put_meminfo();
  put("/proc/self/cgroup", "0::/pod/a:b\n");
  put("/proc/self/mountinfo", "1 0 0:1 / /c\\040g rw shared:4 - cgroup2 cgroup2 rw\n");
  put("/c g/pod/a:b/memory.max", "max\n");
  put("/c g/pod/a:b/cpu.max", "max 100000\n");
  put("/c g/pod/a:b/memory.current", "1000\n");
  put("/c g/pod/a:b/memory.swap.current", "10\n");
  const Cgroups cgroups(files);
  EXPECT_FALSE(cgroups.is_container());
  EXPECT_THAT(physical_memory(files, cgroups), Optional(FieldsAre(102400, 40960)));
  EXPECT_THAT(swap_space(files, cgroups), Optional(FieldsAre(9216, 1024)));

  put("/c g/pod/cpu.max", "50000 100000\n");
  EXPECT_TRUE(cgroups.is_container());
  put("/c g/pod/memory.max", "4096\n");
  put("/c g/pod/memory.swap.max", "100\n");
  EXPECT_THAT(physical_memory(files, cgroups), Optional(FieldsAre(4096, 1000)));
  EXPECT_THAT(swap_space(files, cgroups), Optional(FieldsAre(100, 10)));
}

TEST_F(Machine, Version1FindsABranchMountedAsTheRoot) {
  put_meminfo();
  put("/proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/1\n1:memory:/docker/1\n0::/\n");
  put("/proc/self/mountinfo",
      "1 0 0:1 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
      "2 0 0:2 /docker/1 /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
      "3 0 0:3 /docker/1 /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n");
  put("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  put("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  const Cgroups cgroups(files);
  EXPECT_FALSE(cgroups.is_container());

  put("/sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n");
  put("/sys/fs/cgroup/memory/memory.usage_in_bytes", "3000\n");
  put("/sys/fs/cgroup/memory/memory.memsw.limit_in_bytes", "4500\n");
  put("/sys/fs/cgroup/memory/memory.memsw.usage_in_bytes", "3100\n");
  EXPECT_TRUE(cgroups.is_container());
  EXPECT_THAT(physical_memory(files, cgroups), Optional(FieldsAre(4000, 3000)));
  EXPECT_THAT(swap_space(files, cgroups), Optional(FieldsAre(500, 100)));
}

TEST_F(Machine, ReadOnlyGroupsMarkAContainer) {
  put("/proc/self/cgroup", "0::/\n");
  put("/proc/self/mountinfo", "1 0 0:1 / /sys/fs/cgroup ro,nosuid - cgroup2 cgroup rw\n");
  EXPECT_TRUE(Cgroups(files).is_container());
}

TEST_F(Machine, CountsSocketsCoresAndThreads) {
  std::string cpuinfo;
  for (int i = 0; i < 8; i++) {
    cpuinfo +=
        fmt::format("processor\t: {}\nmodel name\t: Z 1\nphysical id\t: {}\ncore id\t\t: {}\n\n", i, i / 4, i % 2);
  }
  put("/proc/cpuinfo", cpuinfo);
  EXPECT_THAT(describe_processors(files), Optional(FieldsAre("Z 1", "model name: Z 1\n", 2, 4, 8)));

  put("/proc/cpuinfo", "processor\t: 0\nCPU part\t: 0xd0c\n\nprocessor\t: 1\n");
  put("/sys/devices/system/cpu/cpu1/topology/core_id", "0\n");
  EXPECT_THAT(describe_processors(files), Optional(FieldsAre(testing::_, "CPU part: 0xd0c\n", 1, 1, 2)));
}

TEST_F(Machine, NamesItsSystemAndHypervisor) {
  put("/usr/lib/os-release", "NAME=Some");
  EXPECT_THAT(describe_os(files), testing::StartsWith("NAME=Some\nuname: Linux "));
  EXPECT_EQ(describe_virtualization(files, ""), "No virtualization detected");
  EXPECT_EQ(describe_virtualization(files, "KVMKVMKVM"), "KVM virtualization");
  EXPECT_EQ(describe_virtualization(files, "bhyve "), "bhyve virtualization");
  put("/sys/class/dmi/id/product_name", "VMware20,1\n");
  EXPECT_EQ(describe_virtualization(files, ""), "VMWare virtualization");
}

TEST_F(Machine, LoadIsAShareOfAllProcessors) {
  put("/proc/stat", "cpu  10 0 10 100 0 0 0 0 5 0\ncpu0 1\ncpu1 1\nctxt 70\n");
  CpuReading before = read_cpu(files, 1);
  put("/proc/stat", "cpu  90 10 20 180 10 0 0 10 50 0\ncpu0 1\ncpu1 1\nctxt 90\n");
  CpuReading after = read_cpu(files, 2);
  before.process = {1, 1};
  after.process = {1.5, 1.25};
  EXPECT_THAT(cpu_load(before, after), Optional(FieldsAre(0.25, 0.125, 0.5)));
  EXPECT_EQ(after.context_switches - before.context_switches, 20);
  EXPECT_FALSE(cpu_load(after, read_cpu(files, 3)));
}

TEST_F(Machine, TrafficIsWhatMovedOnKnownInterfaces) {
  put("/proc/net/dev", "Inter-| Receive\n lo: 5 0 0 0 0 0 0 0 5 0\neth0:100 1 0 0 0 0 0 0 200 1\n");
  const std::vector<Traffic> before = read_traffic(files);
  put("/proc/net/dev", " new: 9 0 0 0 0 0 0 0 9 0\n lo: 5 0 0 0 0 0 0 0 5 0\neth0:130 1 0 0 0 0 0 0 7 1\n");
  EXPECT_THAT(traffic_between(before, read_traffic(files)), ElementsAre(FieldsAre("eth0", 30, 0)));
}

TEST_F(Machine, ListsProcessesAndKernelThreads) {
  put("/proc/1/cmdline", "init\0\0a b\0\0"sv);
  put("/proc/2/comm", "kthreadd\n");
  put("/proc/self/status", "VmHWM:\t 3 kB\nVmRSS:\t 2 kB\n");
  EXPECT_THAT(list_process_ids(files), testing::UnorderedElementsAre("1", "2"));
  EXPECT_EQ(process_arguments(files, "1"), "init\0\0a b\0\0"sv);
  EXPECT_EQ(process_arguments(files, "2"), "kthreadd");
  EXPECT_EQ(process_arguments(files, "3"), "");
  EXPECT_THAT(split_at_nul("init\0\0a b\0\0"sv), ElementsAre("init", "", "a b"));
  EXPECT_THAT(resident_set(files), Optional(FieldsAre(2048, 3072)));
}

TEST(ThisProcess, KnowsItsCodeAndItsHost) {
  const auto code = reinterpret_cast<uintptr_t>(&list_libraries);
  EXPECT_THAT(list_libraries(),
              testing::Contains(FieldsAre(testing::EndsWith("periodic-tests"), testing::Le(code), testing::Gt(code))));

  EXPECT_EQ(host_total_memory(), sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

}  // namespace
}  // namespace jfrnative::periodic
