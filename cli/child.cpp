#include "child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <CLI/Error.hpp>
#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include "support/error.h"
#include "support/file.h"

namespace jfrnative::cli {
namespace {

constexpr std::chrono::seconds kTimeLimit(300);
constexpr std::chrono::milliseconds kPollInterval(10);
constexpr int kExitCodeOfSignals = 128;

volatile std::sig_atomic_t received_signal = 0;

void note_signal(int number) {
  received_signal = number;
}

// In a process group of its own, so that a wrapper script can be killed together with its VM.
pid_t spawn(std::span<const std::string> command, const File& output) {
  std::vector<char*> argv;
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int cause = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) throw Error("cannot run {}: {}", command[0], std::generic_category().message(cause));
  return child;
}

}  // namespace

ScratchFolder::ScratchFolder(std::string prefix) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (signal(number, note_signal) == SIG_IGN) signal(number, SIG_IGN);
  }
  std::string name = std::move(prefix) + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw_errno("cannot write in {}", std::filesystem::path(name).parent_path().native());
  }
  path_ = std::filesystem::absolute(name);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string run_child(std::span<const std::string> command, const std::filesystem::path& output) {
  signal(SIGCHLD, SIG_DFL);  // a parent that ignores it would leave us no status
  const pid_t child = spawn(command, File(output, O_WRONLY | O_CREAT | O_APPEND));
  const auto deadline = std::chrono::steady_clock::now() + kTimeLimit;
  bool is_late = false;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    is_late = std::chrono::steady_clock::now() > deadline;
    if (is_late || received_signal != 0) kill(-child, SIGKILL);
    std::this_thread::sleep_for(kPollInterval);
  }
  if (received_signal != 0) throw CLI::RuntimeError(kExitCodeOfSignals + received_signal);
  if (is_late) return fmt::format("was stopped after {} s", kTimeLimit.count());
  if (WIFSIGNALED(status)) return fmt::format("was killed by a signal ({})", strsignal(WTERMSIG(status)));
  return fmt::format("ended with exit code {}", WEXITSTATUS(status));
}

}  // namespace jfrnative::cli
