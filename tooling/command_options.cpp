#include "tooling/command_options.h"

#include <algorithm>

#include "options/text.h"
#include "support/error.h"

namespace jfrnative::tooling {
namespace {

std::string usage_of(std::string_view name, const std::vector<Option>& known) {
  std::string text = fmt::format(
      "Syntax : {} [options]\n\nOptions: (options must be specified using the <key> or <key>=<value> syntax)\n", name);
  for (const Option& option : known) {
    text += fmt::format("\t{} : [optional] {} ({})\n", option.key, option.description,
                        option.type == Option::Type::kBoolean ? "BOOLEAN, false" : "STRING, no default value");
  }
  return text;
}

}  // namespace

Given::Given(std::string_view text, const std::vector<Option>& known) try : whole_(text) {
  if (known.empty() && !text.empty()) throw Error("The argument list of this diagnostic command should be empty.");
  for (const options::Argument& argument : options::parse_arguments(text, ' ')) {
    const auto option = std::ranges::find(known, options::to_lower(argument.key), &Option::key);
    if (option == known.end()) throw Error("Unknown argument '{}' in diagnostic command.", argument.key);
    if (option->type == Option::Type::kBoolean) argument.as_boolean();
    if (option->type == Option::Type::kInteger) argument.as_integer();
    if (option->type == Option::Type::kMemorySize) argument.as_memory_size();
    if (!arguments_.emplace(option->key, argument).second) throw Error("Duplicates in diagnostic command arguments");
  }
} catch (const Error& error) {
  throw std::invalid_argument(error.what());
}

std::string Given::text(std::string_view key) const {
  const auto found = arguments_.find(key);
  return found == arguments_.end() ? "" : found->second.value.value_or("");
}

void add_command(CommandTable& table, const std::string& name, std::string description, std::string impact,
                 const std::vector<Option>& known, const std::function<Response(const Given&)>& run) {
  Command command{std::move(description), std::move(impact),
                  [known, run](std::string_view text) { return run(Given(text, known)); }};
  if (!known.empty()) command.usage = [name, known] { return usage_of(name, known); };
  table.add(name, std::move(command));
}

}  // namespace jfrnative::tooling
