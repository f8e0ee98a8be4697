#include "periodic/os/system_files.h"

#include "support/error.h"
#include "support/file.h"

namespace jfrnative::periodic {

std::string SystemFiles::read(std::string_view name) const {
  try {
    return read_file(path(name));
  } catch (const Error&) {
    return "";
  }
}

}  // namespace jfrnative::periodic
