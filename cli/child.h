#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace jfrnative::cli {

// A private folder that goes with this object. While one exists, SIGINT, SIGTERM and SIGHUP do not end the process at
// once: they make run_child throw a CLI::RuntimeError, so that nothing is left behind.
class ScratchFolder {
 public:
  // Random letters are added to the name.
  explicit ScratchFolder(std::string prefix);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Runs a command with no input, and both its streams in the file `output`. Returns how it ended, in words that follow
// "it". One that takes minutes is killed. Throws an Error if it cannot be started.
std::string run_child(std::span<const std::string> command, const std::filesystem::path& output);

}  // namespace jfrnative::cli
