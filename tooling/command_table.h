#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "tooling/attach_listener.h"

namespace jfrnative::tooling {

// What `jcmd PID NAME ARGUMENTS` runs.
struct Command {
  std::string description;
  std::string impact;
  // Gets the arguments, and throws std::invalid_argument if they are wrong.
  std::function<Response(std::string_view)> run;
  // The end of `help NAME`. May be unset if there are no options.
  std::function<std::string()> usage;
};

// Answers attach requests. What it does not know goes to the VM's listener, or is refused in HotSpot's words.
class CommandTable {
 public:
  explicit CommandTable(bool vm_has_listener);
  CommandTable(const CommandTable&) = delete;
  CommandTable& operator=(const CommandTable&) = delete;

  void add(std::string name, Command command) { commands_.emplace(std::move(name), std::move(command)); }
  // An operation of the protocol other than "jcmd", such as "properties".
  void add_operation(std::string name, std::function<std::string(const AttachRequest&)> run) {
    operations_.emplace(std::move(name), std::move(run));
  }

  bool vm_has_listener() const { return vm_has_listener_; }
  Response respond(const AttachRequest& request) const;

 private:
  Response run_lines(std::string_view lines) const;
  Response run_line(std::string_view line) const;
  Response help(std::string_view arguments) const;
  std::string list_commands(bool described, std::string_view vm_list) const;

  const bool vm_has_listener_;
  std::map<std::string, Command, std::less<>> commands_;
  std::map<std::string, std::function<std::string(const AttachRequest&)>, std::less<>> operations_;
};

inline Response output(std::string text) {
  return AttachReply{0, std::move(text)};
}

inline Forward forward_command(std::string_view line) {
  return {{"jcmd", {std::string(line)}}};
}

}  // namespace jfrnative::tooling
