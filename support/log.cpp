#include "support/log.h"

#include <unistd.h>

#include <string>

namespace jfrnative {

void print_problem(std::string_view message) noexcept {
  try {
    std::string line = "jfrnative: ";
    for (const char c : message) {
      const auto code = static_cast<unsigned char>(c);
      line += code < 0x20 || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, c);
    }
    line += '\n';
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
  } catch (const std::bad_alloc&) {
    // There is no memory left to say it with.
  }
}

}  // namespace jfrnative
