#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace jfrnative::periodic {

// The files in which Linux describes the machine. Tests give it a root of their own.
class SystemFiles {
 public:
  explicit SystemFiles(std::string root = "") : root_(std::move(root)) {}

  std::string path(std::string_view name) const { return root_ + std::string(name); }
  // Empty if it cannot be read: kernels and sandboxes differ in what they show, and processes end.
  std::string read(std::string_view name) const;

 private:
  std::string root_;
};

}  // namespace jfrnative::periodic
