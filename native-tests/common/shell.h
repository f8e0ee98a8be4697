#pragma once

#include <sys/wait.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>

#include "support/error.h"

namespace jfrnative {

struct ShellResult {
  int exit_code;
  std::string output;  // both streams
};

inline ShellResult run_shell(const std::string& script) {
  // NOLINTNEXTLINE(bugprone-command-processor): the tests type commands as users do
  FILE* pipe = popen(("exec 2>&1; " + script).c_str(), "r");
  if (!pipe) throw_errno("cannot run {}", script);
  std::string output;
  for (int c = 0; (c = fgetc(pipe)) != EOF;) output += static_cast<char>(c);
  const int status = pclose(pipe);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, output};
}

// Makes the directories too.
inline void save_file(const std::filesystem::path& path, std::string_view contents) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << contents;
}

}  // namespace jfrnative
