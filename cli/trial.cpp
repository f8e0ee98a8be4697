#include "trial.h"

#include <fmt/format.h>

#include <cstdlib>
#include <sstream>

#include "installation.h"
#include "options/options.h"
#include "support/error.h"
#include "support/file.h"

namespace jfrnative::cli {
namespace {

constexpr std::string_view kOwnPrefix = "jfrnative: ";
constexpr size_t kMostLines = 3;

// The library's first message, if there is one.
std::optional<std::string> own_message(const std::string& output) {
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(kOwnPrefix)) return line.substr(kOwnPrefix.size());
  }
  return std::nullopt;
}

// Not the VM's notes of its variables, which may hold secrets, nor its warnings.
std::string first_lines(const std::string& output) {
  Words kept;
  std::istringstream lines(output);
  for (std::string line; kept.size() < kMostLines && std::getline(lines >> std::ws, line);) {
    if (!line.contains("Picked up ") && !line.starts_with("WARNING:")) kept.push_back(line);
  }
  return kept.empty() ? "it printed nothing" : fmt::format("{}", fmt::join(kept, " "));
}

// Of the user's options only the host bears on what works. The repository goes when the folder does.
std::string trial_options(const Target& target, const std::filesystem::path& folder) {
  const bool is_jni = options::parse_options(target.recorder_words).recorder.host == options::HostKind::kJni;
  return options::join_words(
      Words{fmt::format(R"(-XX:FlightRecorderOptions:repository="{}"{})", folder.native(), is_jni ? ",host=jni" : "")});
}

}  // namespace

Trial::Trial(const Target& target, const Words& flags, const Words& steps)
    : folder_(std::filesystem::temp_directory_path() / "jfrnative-") {
  Words command{target.vm.program};
  const auto add = [&](const Words& words) { command.append_range(words); };
  const std::string own_options = trial_options(target, folder_.path());
  for (const std::string& flag : flags) {
    command.push_back(flag.starts_with("-agentpath:") ? fmt::format("{}={}", flag, own_options) : flag);
  }
  add(target.vm.arguments);
  const std::optional<std::string>& class_path = target.launch.class_path;
  add({"-cp", installed_library("jfrnative-probe.jar") + (class_path ? ':' + *class_path : "")});
  add({"jfrnative.probe.Probe", folder_.path()});
  add(steps);

  export_variables(target.vm);
  setenv("JFRNATIVE_OPTIONS", own_options.c_str(), 1);
  const std::string ending = run_child(command, folder_.path() / "output");
  if (answer("done")) return;
  const std::string output = answer("output").value_or("");
  if (const auto message = own_message(output)) throw Error("{}", *message);
  if (const auto failure = answer("failure")) throw Error("{}", *failure);
  throw Error("{} {}: {}", target.vm.program, ending, first_lines(output));
}

std::optional<std::string> Trial::answer(std::string_view name) const {
  const std::filesystem::path file = folder_.path() / name;
  return std::filesystem::exists(file) ? std::optional(read_file(file)) : std::nullopt;
}

}  // namespace jfrnative::cli
