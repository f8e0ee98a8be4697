#include "installation.h"

#include <unistd.h>

#include <filesystem>

#include "support/error.h"

namespace jfrnative::cli {

std::string installed_library(std::string_view name) {
  std::string path = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib" / name;
  if (access(path.c_str(), R_OK) != 0) throw_errno("cannot read {}", path);
  return path;
}

}  // namespace jfrnative::cli
