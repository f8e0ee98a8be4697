#include "memory_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>

#include "support/error.h"
#include "support/file.h"

namespace jfrnative::cli {

std::string store_in_memory_file(const std::string& text) {
  const File file(memfd_create("jfrnative-options", MFD_CLOEXEC | MFD_ALLOW_SEALING), "a copy of the options");
  if (!file) throw_errno("cannot create {}", file.path());
  file.write(bytes_of(text));
  if (fcntl(file.descriptor(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK) != 0) {
    throw_errno("cannot seal {}", file.path());
  }
  // The duplicate stays open in the VM, and does not take the place of a standard stream that is closed.
  const int inherited = fcntl(file.descriptor(), F_DUPFD, STDERR_FILENO + 1);
  if (inherited < 0) throw_errno("cannot keep {}", file.path());
  // Not /proc/self: the VM's children do not get the descriptor, but may get the path in their environment.
  return fmt::format("/proc/{}/fd/{}", std::filesystem::read_symlink("/proc/self").native(), inherited);
}

}  // namespace jfrnative::cli
