#include "tooling/command_table.h"

#include <fmt/core.h>

#include <stdexcept>

#include "options/text.h"

namespace jfrnative::tooling {
namespace {

// Removes the text up to the first of `separators`, and that one, and returns the text.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

}  // namespace

CommandTable::CommandTable(bool vm_has_listener) : vm_has_listener_(vm_has_listener) {
  add("help", {"Lists the commands, or explains the one that is named.", "Low",
               [this](std::string_view arguments) { return help(arguments); },
               [] { return "Syntax : help [-all] [<command name>]\n"; }});
  // Clients from JDK 24 on ask this first.
  add_operation("getversion", [](const AttachRequest& /*request*/) { return "1"; });
}

Response CommandTable::respond(const AttachRequest& request) const {
  if (request.operation == "jcmd") return run_lines(request.arguments[0]);
  if (const auto found = operations_.find(request.operation); found != operations_.end()) {
    return output(found->second(request));
  }
  if (vm_has_listener_) return Forward{request};
  return AttachReply{AttachReply::kFailed, fmt::format("Operation {} not recognized!", request.operation)};
}

// The lines run in order until one fails. From the first that the VM must run, it gets the rest too.
Response CommandTable::run_lines(std::string_view lines) const {
  std::string printed;
  while (!lines.empty()) {
    Response response = run_line(options::trim(take_until(lines, "\n")));
    if (auto* forward = std::get_if<Forward>(&response)) {
      if (!lines.empty()) forward->request.arguments[0].append("\n").append(lines);
      forward->amend = [printed, amend = std::move(forward->amend)](AttachReply& reply) {
        if (amend) amend(reply);
        reply.text.insert(0, printed);
      };
      return response;
    }
    const AttachReply& reply = std::get<AttachReply>(response);
    printed += reply.text;
    if (reply.status != 0) return AttachReply{reply.status, printed};
  }
  return output(printed);
}

Response CommandTable::run_line(std::string_view line) const {
  if (line.empty() || line.starts_with('#')) return output("");
  std::string_view arguments = line;
  const std::string_view name = take_until(arguments, " \t");
  arguments = options::trim(arguments);
  try {
    const auto found = commands_.find(name);
    if (found == commands_.end()) {
      if (vm_has_listener_) return forward_command(line);
      throw std::invalid_argument("Unknown diagnostic command");
    }
    if (arguments == "-h" || arguments == "-help" || arguments == "--help") return help(name);
    return found->second.run(arguments);
  } catch (const std::invalid_argument& error) {
    return AttachReply{AttachReply::kFailed, fmt::format("java.lang.IllegalArgumentException: {}\n", error.what())};
  }
}

Response CommandTable::help(std::string_view arguments) const {
  const bool described = arguments == "-all";
  if (arguments.empty() || described) {
    if (!vm_has_listener_) return output(list_commands(described, ""));
    Forward forward = forward_command("help -all");
    forward.amend = [this, described](AttachReply& reply) { reply.text = list_commands(described, reply.text); };
    return forward;
  }
  const auto found = commands_.find(arguments);
  // A command without a description only adds to one of the VM's.
  if (found == commands_.end() || found->second.description.empty()) {
    if (vm_has_listener_) return forward_command(fmt::format("help {}", arguments));
    return output(fmt::format("Help unavailable : '{}' : No such command\n", arguments));
  }
  const auto& [name, command] = *found;
  return output(fmt::format("{}\n{}\n\nImpact: {}\n\n{}", name, command.description, command.impact,
                            command.usage ? command.usage() : fmt::format("Syntax: {}\n", name)));
}

// `vm_list` is what the VM prints for `help -all`: each name on a line, and its description indented below.
std::string CommandTable::list_commands(bool described, std::string_view vm_list) const {
  std::map<std::string_view, std::string_view> descriptions;
  for (std::string_view name; !vm_list.empty();) {
    const std::string_view line = take_until(vm_list, "\n");
    if (line.starts_with('\t')) {
      descriptions.emplace(name, line.substr(1));
    } else if (!line.empty()) {
      name = line;
    }
  }
  for (const auto& [name, command] : commands_) descriptions.emplace(name, command.description);

  std::string text;
  for (const auto& [name, description] : descriptions) {
    text += described ? fmt::format("{}\n\t{}\n\n", name, description) : fmt::format("{}\n", name);
  }
  if (described) return text;
  return fmt::format(
      "The following commands are available:\n{}\nFor more information about a specific command use 'help "
      "<command>'.\n",
      text);
}

}  // namespace jfrnative::tooling
