#include "targets.h"

#include <fcntl.h>

#include "support/file.h"
#include "support/log.h"
#include "temporary_directory.h"

namespace jfrnative::fuzz {

void require(bool condition, std::string_view what) {
  if (condition) return;
  warn("it does not hold that {}", what);
  abort();
}

std::vector<std::string_view> parts_of(ByteView input, size_t count) {
  constexpr std::string_view kSeparator = "\n--\n";
  std::vector<std::string_view> parts;
  std::string_view rest = text_of(input);
  while (parts.size() + 1 < count) {
    parts.push_back(rest.substr(0, rest.find(kSeparator)));
    rest.remove_prefix(std::min(rest.size(), parts.back().size() + kSeparator.size()));
  }
  parts.push_back(rest);
  return parts;
}

std::string scratch(const std::string& name) {
  static const TemporaryDirectory directory;
  return directory / name;
}

std::string put(const std::string& name, std::string_view contents) {
  std::string path = scratch(name);
  if (!std::filesystem::exists(path)) std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  const File file(path, O_WRONLY | O_CREAT);
  file.write(bytes_of(contents));
  file.resize(contents.size());
  return path;
}

}  // namespace jfrnative::fuzz
