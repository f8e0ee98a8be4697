#include "tooling/log_command.h"

#include "options/text.h"
#include "support/error.h"
#include "tooling/command_options.h"

namespace jfrnative::tooling {
namespace {

constexpr std::string_view kLogWordPrefix = "-Xlog:";

// The -Xlog word that means the same.
std::string log_word(const Given& given) {
  if (given.flag("disable")) return "-Xlog:disable";
  std::string output = given.text("output");
  if (output.starts_with("file=")) output.erase(0, std::string_view("file=").size());
  if (output.contains(':') && !output.starts_with('"')) output = fmt::format("\"{}\"", output);
  return fmt::format("{}{}:{}:{}:{}", kLogWordPrefix, given.text("what"), output, given.text("decorators"),
                     given.text("output_options"));
}

std::string quote_if_needed(std::string_view value) {
  if (!value.contains(' ') && !options::is_quote(value.empty() ? ' ' : value.front())) {
    return std::string(value);
  }
  return fmt::format("{0}{1}{0}", value.contains('\'') ? '"' : '\'', value);
}

// The command for the VM: the same arguments, but with only the selections of `vm_word`.
Forward forward_rest(const Given& given, std::string_view vm_word) {
  std::string line = "VM.log";
  for (auto& [key, value] : options::parse_arguments(given.whole(), ' ')) {
    if (options::to_lower(key) == "what" && !given.flag("disable")) {
      value = options::split(vm_word.substr(kLogWordPrefix.size()), ':').front();
    }
    line += fmt::format(" {}{}", options::to_lower(key), value ? "=" + quote_if_needed(*value) : "");
  }
  return forward_command(line);
}

}  // namespace

void add_log_command(CommandTable& table, const std::function<void(const options::LogOption&)>& configure) {
  using enum Option::Type;
  const bool vm_logs = table.vm_has_listener();
  std::vector<Option> known = {{"output", kString, "stdout, stderr or a file"},
                               {"output_options", kString, "filecount, filesize and foldmultilines"},
                               {"what", kString, "Tags and levels, as in -Xlog"},
                               {"decorators", kString, "What comes before each line"},
                               {"disable", kBoolean, "Turn all logging off"}};
  if (vm_logs) known.insert(known.end(), {{"list", kBoolean}, {"rotate", kBoolean}});

  const auto run = [configure, vm_logs](const Given& given) -> Response {
    if (given.whole().empty() || given.flag("list") || given.flag("rotate")) {
      return vm_logs ? forward_command(fmt::format("VM.log {}", given.whole())) : output("See 'help VM.log'.\n");
    }
    const options::SharedWord shared = options::share_log_word(log_word(given));
    // Only the VM knows its outputs by number, so unless jfr is named, such a command is its alone.
    const bool vm_alone = shared.vm == shared.recorder && vm_logs && given.text("output").starts_with('#') &&
                          given.text("output") != "#0" && given.text("output") != "#1";
    if (!shared.recorder && !vm_logs) throw std::invalid_argument("This VM logs only the tag jfr.");
    try {
      if (shared.recorder && !vm_alone) configure(options::parse_log_word(*shared.recorder));
    } catch (const Error& error) {
      throw std::invalid_argument(error.what());
    }
    return shared.vm && vm_logs ? forward_rest(given, *shared.vm) : output("");
  };
  add_command(table, "VM.log", vm_logs ? "" : "Configures the log of the flight recorder.", "Low", known, run);
}

}  // namespace jfrnative::tooling
