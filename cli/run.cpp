#include <unistd.h>

#include "commands.h"
#include "installation.h"
#include "memory_file.h"
#include "options/java_command.h"
#include "options/options.h"
#include "support/error.h"
#include "support/log.h"
#include "target.h"

namespace jfrnative::cli {
namespace {

// As shells have them.
constexpr int kCannotExecute = 126;
constexpr int kNotFound = 127;

constexpr const char* kRunHelp = R"(  jfrnative run -- JAVA [ARGUMENTS...]

JAVA is a java launcher, or a JDK tool that takes -J options. These options go to the recorder, from the
command line, from argument files and from JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS:
  -XX:StartFlightRecording[:KEY=VALUE,...]
  -XX:FlightRecorderOptions:KEY=VALUE,...
  -XX:+FlightRecorder, -XX:-FlightRecorder
  -Xlog:jfr...

Example:
  jfrnative run -- java -XX:StartFlightRecording:filename=app.jfr -jar app.jar)";

std::string agent_option(std::span<const std::string> words) {
  try {
    options::parse_options(words);
  } catch (const Error& error) {
    throw Error("Failure when starting JFR: {}", error.what());
  }
  const std::string library = installed_library("libjfrnative.so");
  if (library.contains('=')) {
    throw Error("a VM cannot load {}, since -agentpath ends the path at its first '='", library);
  }
  return fmt::format("-agentpath:{}{}{}", library, words.empty() ? "" : "=", options::join_words(words));
}

[[noreturn]] void become(options::JavaCommand& command) {
  export_variables(command);
  std::vector<char*> argv{command.program.data()};
  for (std::string& argument : command.arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  execvp(argv[0], argv.data());

  const int cause = errno;
  warn("cannot run {}: {}", command.program, std::generic_category().message(cause));
  throw CLI::RuntimeError(cause == ENOENT ? kNotFound : kCannotExecute);
}

}  // namespace

void add_run(CLI::App& app, Verbatim java_command) {
  CLI::App* run = app.add_subcommand("run", "Become a JVM that has the recorder attached");
  run->set_version_flag("--version", app.version());
  run->footer(kRunHelp)->prefix_command()->callback([run, java_command] {
    if (run->remaining_size() > 0 || java_command.empty()) {
      throw Error("the Java command goes after --, as in: jfrnative run -- java -jar app.jar");
    }
    options::JavaCommand command = read_java_command(Words(java_command.begin(), java_command.end()));
    const std::vector<std::string> words = options::take_recorder_words(command, store_in_memory_file);
    options::prepend_vm_option(command, agent_option(words));
    become(command);
  });
}

}  // namespace jfrnative::cli
