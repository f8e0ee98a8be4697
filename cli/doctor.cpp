#include <cstdio>
#include <functional>
#include <sstream>

#include "commands.h"
#include "installation.h"
#include "options/options.h"
#include "patch.h"
#include "support/error.h"

namespace jfrnative::cli {
namespace {

constexpr const char* kDoctorHelp = R"(  jfrnative doctor -- JAVA [ARGUMENTS...]

Starts that VM a few times, with the given options and a small program of its own. Your program is not run, and
your recordings are not started. The exit code is 0 if some way to attach works.

Example:
  jfrnative doctor -- java -zero -jar app.jar)";

constexpr size_t kLineWidth = 100;

struct Way {
  std::string name;
  std::function<Words()> flags;  // for the trial; may throw
  Words first_steps;
  std::string advice;
};

Words joined(std::initializer_list<Words> parts) {
  Words words;
  for (const Words& part : parts) words.append_range(part);
  return words;
}

// The best comes first.
std::vector<Way> ways_to_attach(const Target& target, const Trial& jdk, const ScratchFolder& scratch) {
  Words recorder = target.recorder_words;
  if (options::parse_options(recorder).recordings.empty())
    recorder.emplace_back("-XX:StartFlightRecording:filename=app.jfr");
  const Words java{target.vm.program};
  const Words& program = target.launch.program;
  const Words rest = joined({target.launch.vm_options, program.empty() ? Words{"-jar", "app.jar"} : program});
  const auto command = [&](const Words& flags) {
    return shell_line(joined({java, flags, {options_property(recorder)}, rest}));
  };
  if (jdk.answer("attached")) return {{"The command itself", [] { return Words(); }, {}, command({})}};

  const std::filesystem::path library = installed_library("libjfrnative.so");
  const std::string agent = "-javaagent:" + installed_library("jfrnative-agent.jar");
  const std::string library_path = "-Djava.library.path=" + library.parent_path().native();
  return {
      {"jfrnative run, -agentpath",
       [library] { return Words{"-agentpath:" + library.native()}; },
       {},
       shell_line(joined({{"jfrnative", "run", "--"}, java, recorder, rest}))},
      {"The agent jar", [agent] { return Words{agent}; }, {}, command({agent})},
      {"jfrnative prepare",
       [&] { return Words{write_patch(jdk, scratch.path() / "prepared")}; },
       {},
       shell_line(joined({{"jfrnative", "prepare", "prepared", "--"}, java, target.launch.vm_options})) + "\n  " +
           command({patch_flag("prepared")})},
      {"System.loadLibrary",
       [] { return Words(); },
       {"load", library},
       "# The program calls System.loadLibrary(\"jfrnative\") first.\n  " + command({library_path})},
  };
}

void print_outcome(std::string_view subject, std::string_view cause) {
  fmt::print("  {}  {}{}{}\n", cause.empty() ? "works" : "fails", subject, cause.empty() ? "" : ": ", cause);
  std::fflush(stdout);
}

// The probe's lines have one or two columns.
void for_each_row(const std::string& table, const std::function<void(std::string_view, std::string_view)>& visit) {
  std::istringstream lines(table);
  for (std::string line; std::getline(lines, line);) {
    const size_t tab = line.find('\t');
    visit(line.substr(0, tab), tab == std::string::npos ? "" : line.substr(tab + 1));
  }
}

void print_lack(std::string_view cause, std::string_view events) {
  fmt::print("  Because {}:\n", cause);
  while (!events.empty()) {
    const size_t end = events.size() <= kLineWidth ? events.size() : events.rfind(' ', kLineWidth);
    fmt::print("    {}\n", events.substr(0, end));
    events.remove_prefix(end < events.size() ? end + 1 : events.size());
  }
}

void examine(const Target& target) {
  const Trial jdk(target, {}, steps_for_patch());
  fmt::print("{} {}, in {}\n\nWays to attach\n", jdk.answer("name").value_or(""), jdk.answer("version").value_or(""),
             jdk.answer("home").value_or(""));
  std::fflush(stdout);
  const ScratchFolder scratch(std::filesystem::temp_directory_path() / "jfrnative-");
  std::optional<Trial> best;
  std::string advice;
  for (const Way& way : ways_to_attach(target, jdk, scratch)) {
    try {
      if (best) {
        const Trial other(target, way.flags(), joined({way.first_steps, {"record"}}));
      } else {
        best.emplace(target, way.flags(), joined({way.first_steps, {"record", "examine"}}));
        advice = way.advice;
      }
      print_outcome(way.name, "");
    } catch (const Error& error) {
      print_outcome(way.name, error.what());
    }
  }
  if (!best) throw Error("no way to attach works in this VM");

  fmt::print("\nFeatures\n");
  print_outcome("Custom events", "");
  for_each_row(best->answer("features").value_or(""), print_outcome);
  fmt::print("\nBuilt-in events that this VM lacks\n");
  for_each_row(best->answer("events").value_or(""), print_lack);
  fmt::print("\nThe command to use\n  {}\n", advice);
}

}  // namespace

void add_doctor(CLI::App& app, Verbatim java_command) {
  CLI::App* command = app.add_subcommand("doctor", "Try a JVM, and say what works there and how to attach");
  command->footer(kDoctorHelp)->prefix_command()->callback([command, java_command] {
    if (command->remaining_size() > 0 || java_command.empty()) {
      throw Error("the Java command goes after --, as in: jfrnative doctor -- java");
    }
    examine(Target(Words(java_command.begin(), java_command.end())));
  });
}

}  // namespace jfrnative::cli
