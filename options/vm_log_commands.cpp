#include "options/vm_log_commands.h"

#include <fmt/format.h>

#include <algorithm>

namespace jfrnative::options {
namespace {

std::vector<std::string> selections_for_vm(const LogOption& option) {
  std::vector<std::string> texts;
  for (LogOption::Selection selection : option.selections) {
    if (std::ranges::count(selection.tags, "startup") > 0) continue;
    if (std::ranges::count(selection.tags, "jfr") == 0) selection.tags.insert(selection.tags.begin(), "jfr");
    texts.push_back(fmt::format("{}{}={}", fmt::join(selection.tags, "+"), selection.wildcard ? "*" : "",
                                name_of(selection.level)));
  }
  return texts;
}

// Only what differs from the defaults, since older VMs do not know all of them.
std::vector<std::string> output_options_for_vm(const LogOption& option) {
  const LogOption defaults;
  std::vector<std::string> texts;
  if (option.file_count != defaults.file_count) texts.push_back(fmt::format("filecount={}", option.file_count));
  if (option.file_size != defaults.file_size) texts.push_back(fmt::format("filesize={}", option.file_size));
  if (option.folds_lines) texts.emplace_back("foldmultilines=true");
  return texts;
}

}  // namespace

std::vector<std::string> vm_log_commands(std::span<const LogOption> options) {
  std::vector<std::string> commands;
  for (const LogOption& option : options) {
    if (option.disables_all) commands.clear();
    const std::vector<std::string> selections = selections_for_vm(option);
    if (selections.empty()) continue;
    const char quote = option.output.contains('"') ? '\'' : '"';
    std::string& command = commands.emplace_back(
        fmt::format("VM.log what={0} output={1}{2}{1} decorators={3}", fmt::join(selections, ","), quote, option.output,
                    option.decorators.empty() ? "none" : fmt::to_string(fmt::join(option.decorators, ","))));
    const std::vector<std::string> more = output_options_for_vm(option);
    if (!more.empty()) command += fmt::format(" output_options={}", fmt::join(more, ","));
  }
  return commands;
}

}  // namespace jfrnative::options
