#include "periodic/os/processes.h"

#include <dirent.h>
#include <link.h>
#include <sys/auxv.h>

#include <algorithm>
#include <memory>

#include "periodic/text.h"

namespace jfrnative::periodic {
namespace {

int add_library(dl_phdr_info* info, size_t, void* libraries) noexcept {
  Library library{.base = UINTPTR_MAX, .top = 0};
  for (const auto& segment : std::span(info->dlpi_phdr, info->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    library.base = std::min(library.base, info->dlpi_addr + segment.p_vaddr);
    library.top = std::max(library.top, info->dlpi_addr + segment.p_vaddr + segment.p_memsz);
  }
  try {
    // The loader has no name for the program itself.
    const char* program = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
    library.path = *info->dlpi_name == '\0' && program != nullptr ? program : info->dlpi_name;
    if (library.top != 0) static_cast<std::vector<Library>*>(libraries)->push_back(std::move(library));
    return 0;
  } catch (const std::bad_alloc&) {
    return 1;  // The loader's lock is held, so nothing may be thrown through it.
  }
}

}  // namespace

std::vector<std::string> list_process_ids(const SystemFiles& files) {
  std::vector<std::string> ids;
  const std::unique_ptr<DIR, int (*)(DIR*)> directory(opendir(files.path("/proc").c_str()), closedir);
  if (!directory) return ids;
  while (const dirent* entry = readdir(directory.get())) {
    if (leading_number(entry->d_name)) ids.emplace_back(entry->d_name);
  }
  return ids;
}

// The file ends with the number of tasks and the newest id: "0.10 0.20 0.30 2/140 5120".
std::string process_stamp(const SystemFiles& files) {
  const std::string load = files.read("/proc/loadavg");
  const size_t slash = load.find('/');
  return slash == std::string::npos || load.ends_with(" 0\n") ? "" : load.substr(slash);
}

std::string process_arguments(const SystemFiles& files, const std::string& pid) {
  const std::string arguments = files.read("/proc/" + pid + "/cmdline");
  return arguments.empty() ? std::string(trim(files.read("/proc/" + pid + "/comm"))) : arguments;
}

std::vector<std::string_view> split_at_nul(std::string_view list) {
  std::vector<std::string_view> items;
  // A program that gives itself a title pads it with NULs.
  list = list.substr(0, list.find_last_not_of('\0') + 1);
  for (size_t start = 0; start < list.size(); start += items.back().size() + 1) {
    items.push_back(list.substr(start, list.find('\0', start) - start));
  }
  return items;
}

std::vector<Library> list_libraries() {
  std::vector<Library> libraries;
  dl_iterate_phdr(add_library, &libraries);
  return libraries;
}

}  // namespace jfrnative::periodic
