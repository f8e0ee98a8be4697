#include "tooling/jfr_commands.h"

#include <algorithm>

#include "jdk/commands.h"
#include "options/text.h"
#include "support/error.h"
#include "tooling/command_options.h"

namespace jfrnative::tooling {
namespace {

struct JfrCommand {
  std::string_view name;
  const char* description;
  const char* impact;
};
constexpr JfrCommand kJfrCommands[] = {
    {"Start", "Starts a new JFR recording", "Medium: Depends on the settings of the recording."},
    {"Check", "Checks running JFR recording(s)", "Low"},
    {"Dump", "Writes what a JFR recording holds to a file", "Low"},
    {"Stop", "Stops a JFR recording", "Low"},
    {"View", "Displays recorded events in tables", "Medium"},
};

// On HotSpot too, a command that jdk.jfr refuses prints the reason and counts as executed.
Response output_or_refusal(const std::function<std::string()>& run) {
  try {
    return output(run());
  } catch (const Error& error) {
    return output(fmt::format("{}\n", error.what()));
  }
}

// Unlike on the command line, each value goes to jdk.jfr as it is, and some have other keys.
options::RecorderOptions read_configuration(std::string_view text) {
  using enum Option::Type;
  using options::Argument;
  const Given given(text, {{"repositorypath", kString},
                           {"dumppath", kString},
                           {"stackdepth", kInteger},
                           {"globalbuffercount", kInteger},
                           {"globalbuffersize", kMemorySize},
                           {"thread_buffer_size", kMemorySize},
                           {"memorysize", kMemorySize},
                           {"maxchunksize", kMemorySize},
                           {"samplethreads", kBoolean},
                           {"preserve-repository", kBoolean}});
  const auto as_int = [](const Argument& argument) {
    return static_cast<int32_t>(std::clamp<int64_t>(argument.as_integer(), INT32_MIN, INT32_MAX));
  };
  return {.repository = given.value("repositorypath", &Argument::as_text),
          .dump_path = given.value("dumppath", &Argument::as_text),
          .stack_depth = given.value("stackdepth", as_int),
          .global_buffer_count = given.value("globalbuffercount", &Argument::as_integer),
          .global_buffer_size = given.value("globalbuffersize", &Argument::as_memory_size),
          .thread_buffer_size = given.value("thread_buffer_size", &Argument::as_memory_size),
          .memory_size = given.value("memorysize", &Argument::as_memory_size),
          .max_chunk_size = given.value("maxchunksize", &Argument::as_memory_size),
          .sample_threads = given.value("samplethreads", &Argument::as_boolean),
          .preserve_repository = given.value("preserve-repository", &Argument::as_boolean)};
}

}  // namespace

void add_jfr_commands(CommandTable& table, jdk::Java java) {
  constexpr auto kSource = jdk::CommandSource::kAttach;
  for (const JfrCommand& command : kJfrCommands) {
    const std::string_view name = command.name;
    if (!jdk::has_command(java, name)) continue;
    const auto run = [java, name](std::string_view arguments) {
      return output_or_refusal([&] { return jdk::run_command(java, name, arguments, kSource); });
    };
    table.add("JFR." + options::to_lower(name),
              {command.description, command.impact, run, [java, name] { return jdk::command_help(java, name); }});
  }
  const auto configure = [java](std::string_view arguments) {
    return output_or_refusal([&] { return jdk::configure(java, read_configuration(arguments), kSource); });
  };
  table.add("JFR.configure",
            {"Configure JFR", "Low", configure, [java] { return jdk::command_help(java, "Configure"); }});
}

}  // namespace jfrnative::tooling
