#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "periodic/os/system_files.h"

namespace jfrnative::periodic {

struct Process {
  std::string pid;
  std::string arguments;  // each ends in NUL; a kernel thread has its name here
};
std::vector<Process> list_processes(const SystemFiles& files);

// For the lists of /proc whose items end in NUL.
std::vector<std::string_view> split_at_nul(std::string_view list);

struct Library {
  std::string path;
  uintptr_t base;
  uintptr_t top;
};
// The program and the shared libraries that this process has loaded.
std::vector<Library> list_libraries();

}  // namespace jfrnative::periodic
