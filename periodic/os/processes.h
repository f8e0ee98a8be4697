#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "periodic/os/system_files.h"

namespace jfrnative::periodic {

std::vector<std::string> list_process_ids(const SystemFiles& files);
// Changes when a process starts or ends. Empty if the system does not say.
std::string process_stamp(const SystemFiles& files);
// Each ends in NUL. A kernel thread has its name here, and a process that has ended has nothing.
std::string process_arguments(const SystemFiles& files, const std::string& pid);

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
