#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "support/error.h"

namespace jfrnative {

class TemporaryDirectory {
 public:
  TemporaryDirectory() : path_(std::filesystem::temp_directory_path() / "jfrnative test XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throw_errno("cannot create {}", path_);
  }
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

}  // namespace jfrnative
