#include <memory>

#include "commands.h"
#include "patch.h"
#include "support/error.h"

namespace jfrnative::cli {
namespace {

constexpr const char* kPrepareHelp = R"(  jfrnative prepare FOLDER [-- JAVA [ARGUMENTS...]]

For a VM that has neither JVMTI nor java.lang.instrument. FOLDER gets a few patched classes of the JDK that
JAVA runs, with which any program records. They are tried, and the flags to run with are printed. A class path
or -jar among the arguments is checked for damage, and not run. Neither the JDK nor the program is changed.

Example:
  jfrnative prepare prepared -- java
  java --patch-module=java.base=prepared -Djfrnative.options=-XX:StartFlightRecording:filename=app.jfr -jar app.jar)";

void check_replaceable(const std::filesystem::path& folder) {
  if (!exists(symlink_status(folder))) return;
  if (!is_directory(folder)) throw Error("{} exists, and is not a folder; name a new folder", folder.native());
  if (!is_empty(folder) && !is_patch(folder)) {
    throw Error("{} has files that jfrnative prepare did not write; name a new folder", folder.native());
  }
}

void prepare(const std::string& given_folder, const Target& target) {
  std::filesystem::path folder = std::filesystem::weakly_canonical(std::filesystem::absolute(given_folder));
  if (!folder.has_filename()) folder = folder.parent_path();
  Words flags{patch_flag(folder)};
  check_replaceable(folder);
  const ScratchFolder scratch(folder.native() + ".partial-");

  Words steps = steps_for_patch();
  steps.emplace_back("check-class-path");
  const Trial jdk(target, {}, steps);
  if (jdk.answer("attached")) throw Error("{} attaches jfrnative itself, and needs no preparing", target.vm.program);
  const std::filesystem::path draft = scratch.path() / "new";
  const std::string draft_flag = write_patch(jdk, draft);
  try {
    const Trial recording(target, {draft_flag}, {"record"});
  } catch (const Error& error) {
    throw Error("the prepared classes do not work in this VM: {}", error.what());
  }

  check_replaceable(folder);
  if (exists(folder) && !is_empty(folder)) std::filesystem::rename(folder, scratch.path() / "old");
  std::filesystem::rename(draft, folder);
  if (!target.recorder_words.empty()) flags.push_back(options_property(target.recorder_words));
  fmt::print("{}\n", shell_line(flags));
}

}  // namespace

void add_prepare(CLI::App& app, Verbatim java_command) {
  const auto folder = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("prepare", "Make a JDK record without an agent");
  command->add_option("FOLDER", *folder, "The folder to write; one from an earlier run is replaced");
  command->footer(kPrepareHelp)->allow_extras()->callback([command, folder, java_command] {
    if (folder->empty() || command->remaining_size() > 0) {
      throw Error("prepare takes one folder to write, as in: jfrnative prepare FOLDER -- java -jar app.jar");
    }
    prepare(*folder, Target(java_command.empty() ? Words{"java"} : Words(java_command.begin(), java_command.end())));
  });
}

}  // namespace jfrnative::cli
