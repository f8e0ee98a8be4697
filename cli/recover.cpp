#include <unistd.h>

#include <filesystem>
#include <memory>

#include "commands.h"
#include "pending_file.h"
#include "recorder/recovery.h"
#include "repository/folders.h"
#include "repository/journal_reader.h"
#include "support/error.h"
#include "support/log.h"

namespace jfrnative::cli {
namespace {

constexpr uint64_t kLargeInput = 128 << 20;

constexpr const char* kRecoverHelp = R"(The output can be read by its owner alone. The input is never changed.

Example:
  jfrnative recover /tmp/2025_03_01_12_00_00_4711 crash.jfr)";

struct RecoverArguments {
  std::string input;
  std::string output;
  bool force = false;
};

std::string choose_input(const std::string& input) {
  if (access(input.c_str(), R_OK) != 0) throw_errno("cannot read {}", input);
  if (std::filesystem::is_regular_file(input)) return input;
  if (!std::filesystem::is_directory(input)) throw Error("{} is neither a folder nor a regular file", input);
  const std::vector<std::string> all = find_repositories(input);
  if (all.empty()) throw Error("{} is not a repository, and has none directly in it", input);
  std::vector<std::string> ended = all;
  std::erase_if(ended, JournalReader::is_in_use);
  if (ended.empty()) {
    throw Error("the process that writes {} is still running; use jcmd PID JFR.dump for it", all.front());
  }
  if (ended.size() == 1) return ended.front();
  warn("{} has {} repositories; name one of them:", input, ended.size());
  for (const std::string& repository : ended) warn("  {}", repository);
  throw CLI::RuntimeError(EXIT_FAILURE);
}

void check_output(const RecoverArguments& arguments, const std::string& input) {
  namespace fs = std::filesystem;
  std::error_code absent;
  for (fs::path part = fs::weakly_canonical(fs::absolute(arguments.output)); part.has_relative_path();
       part = part.parent_path()) {
    if (fs::equivalent(part, input, absent)) {
      throw Error("writing {} would change the input; choose a place outside {}", arguments.output, input);
    }
  }
  const fs::file_status status = fs::symlink_status(arguments.output, absent);
  if (!fs::exists(status)) return;
  if (!fs::is_regular_file(status)) throw Error("{} exists, and is not a regular file", arguments.output);
  if (!arguments.force) throw Error("{} exists; add --force to replace it", arguments.output);
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void run_recovery(const RecoverArguments& arguments) {
  const std::string input = choose_input(arguments.input);
  check_output(arguments, input);
  PendingFile output(arguments.output);
  uint64_t shown_tenths = 0;
  const RecoveryReport report = recover(input, output.file(), [&](uint64_t done, uint64_t total) {
    if (total < kLargeInput || done * 10 / total <= shown_tenths) return;
    shown_tenths = done * 10 / total;
    fmt::print(stderr, "{}% of {} MB\n", shown_tenths * 10, total >> 20);
  });
  for (const std::string& problem : report.problems) print_problem(problem);
  if (report.chunks == 0) throw Error("{} has nothing that can be recovered", input);
  check_output(arguments, input);
  output.publish();
  fmt::print("Recovered {} in {} ({}) from {} to {}.\n", counted(report.events, "event"),
             counted(report.chunks, "chunk"), counted(report.bytes, "byte"), input, arguments.output);
  if (report.used_journal) {
    fmt::print("The journal completed the last chunk, and added {}.\n", counted(report.events_from_buffers, "event"));
  }
}

}  // namespace

void add_recover(CLI::App& app, Verbatim operands) {
  const auto arguments = std::make_shared<RecoverArguments>();
  CLI::App* command = app.add_subcommand("recover", "Make a recording of what a dead process left");
  command->add_option("REPOSITORY", arguments->input, "The process's folder, the one above it, or a damaged .jfr file");
  command->add_option("OUT", arguments->output, "The recording to write");
  command->add_flag("-f,--force", arguments->force, "Replace OUT if it exists");
  command->footer(kRecoverHelp)->callback([arguments, operands] {
    auto next = operands.begin();
    for (std::string* operand : {&arguments->input, &arguments->output}) {
      if (operand->empty() && next != operands.end()) *operand = *next++;
    }
    if (arguments->input.empty() || arguments->output.empty() || next != operands.end()) {
      throw Error("recover takes two paths, as in: jfrnative recover REPOSITORY OUT.jfr");
    }
    run_recovery(*arguments);
  });
}

}  // namespace jfrnative::cli
