#include "periodic/os/identity.h"

#include <fmt/core.h>
#include <sys/utsname.h>
#include <unistd.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

#include <array>

#include "periodic/text.h"
#include "support/hash_map.h"

namespace jfrnative::periodic {
namespace {

std::string c_library_version() {
  std::array<char, 64> version{};
#ifdef _CS_GNU_LIBC_VERSION
  confstr(_CS_GNU_LIBC_VERSION, version.data(), version.size());
#endif
  return version.data();
}

std::string first_processor_facts(std::string_view cpuinfo) {
  std::string facts;
  for (const std::string_view key : {"model name", "vendor_id", "cpu family", "stepping", "cache size", "flags",
                                     "CPU implementer", "CPU part", "Features", "isa"}) {
    if (const auto value = value_of(cpuinfo, key)) facts += fmt::format("{}: {}\n", key, *value);
  }
  return facts;
}

}  // namespace

std::string describe_os(const SystemFiles& files) {
  std::string text = files.read("/etc/os-release");
  if (text.empty()) text = files.read("/usr/lib/os-release");
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  if (utsname name{}; uname(&name) == 0) {
    text += fmt::format("uname: {} {} {} {}\n", name.sysname, name.release, name.version, name.machine);
  }
  if (const std::string version = c_library_version(); !version.empty()) text += fmt::format("libc: {}\n", version);
  return text;
}

std::optional<Processors> describe_processors(const SystemFiles& files) {
  const std::string cpuinfo = files.read("/proc/cpuinfo");
  Processors processors;
  HashSet<uint64_t> sockets;
  HashSet<uint64_t> cores;
  for (size_t start = 0, end = 0; start < cpuinfo.size(); start = end + 2) {
    end = std::min(cpuinfo.find("\n\n", start), cpuinfo.size());
    const std::string_view entry = std::string_view(cpuinfo).substr(start, end - start);
    const std::optional<int64_t> number = number_of(entry, "processor");
    if (!number) continue;
    // Only x86 has the topology in /proc.
    const auto place = [&](std::string_view key, std::string_view file) {
      const std::optional<int64_t> id = number_of(entry, key);
      return id ? id
                : leading_number(files.read(fmt::format("/sys/devices/system/cpu/cpu{}/topology/{}", *number, file)));
    };
    const uint64_t socket = place("physical id", "physical_package_id").value_or(0);
    sockets.insert(socket);
    cores.insert(socket << 32 ^ place("core id", "core_id").value_or(*number));
    processors.hardware_threads++;
  }
  if (processors.hardware_threads == 0) return std::nullopt;

  utsname name{};
  uname(&name);
  processors.model = value_of(cpuinfo, "model name").value_or(name.machine);
  processors.description = first_processor_facts(cpuinfo);
  processors.sockets = static_cast<int>(sockets.size());
  processors.cores = static_cast<int>(cores.size());
  return processors;
}

std::string hypervisor_signature() {
#ifdef __x86_64__
  constexpr unsigned kHasHypervisor = 1U << 31;
  constexpr unsigned kHypervisorLeaf = 0x40000000;
  std::array<unsigned, 4> words{};
  __cpuid(1, words[0], words[1], words[2], words[3]);
  if ((words[2] & kHasHypervisor) != 0) {
    __cpuid(kHypervisorLeaf, words[0], words[1], words[2], words[3]);
    const std::string signature(reinterpret_cast<const char*>(&words[1]), 3 * sizeof(unsigned));
    return signature.substr(0, signature.find('\0'));
  }
#endif
  return "";
}

std::string describe_virtualization(const SystemFiles& files, const std::string& signature) {
  constexpr std::pair<std::string_view, std::string_view> kKnown[] = {
      {"KVM", "KVM"},
      {"VMware", "VMWare"},
      {"Microsoft Hv", "Hyper-V"},
      {"Virtual Machine", "Hyper-V"},
      {"XenVMM", "Xen hardware-assisted"},
      {"xen", "Xen"},
  };
  const std::string evidence =
      signature.empty() ? files.read("/sys/class/dmi/id/product_name") + files.read("/sys/hypervisor/type") : signature;
  for (const auto& [mark, name] : kKnown) {
    if (evidence.contains(mark)) return fmt::format("{} virtualization", name);
  }
  return signature.empty() ? "No virtualization detected" : fmt::format("{} virtualization", trim(signature));
}

}  // namespace jfrnative::periodic
