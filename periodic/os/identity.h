#pragma once

#include <optional>
#include <string>

#include "periodic/os/system_files.h"

// What the machine is. None of it changes while a process runs.
namespace jfrnative::periodic {

// The distribution's release file, then lines for the kernel and the C library.
std::string describe_os(const SystemFiles& files);

struct Processors {
  std::string model;
  std::string description;
  int sockets = 0;
  int cores = 0;
  int hardware_threads = 0;
};
std::optional<Processors> describe_processors(const SystemFiles& files);

// The name that the processor gives to its hypervisor, if it has one and can tell.
std::string hypervisor_signature();
// In HotSpot's words, such as "KVM virtualization".
std::string describe_virtualization(const SystemFiles& files, const std::string& signature);

}  // namespace jfrnative::periodic
