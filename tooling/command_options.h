#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "options/arguments.h"
#include "tooling/command_table.h"

namespace jfrnative::tooling {

struct Option {
  enum class Type { kBoolean, kString, kInteger, kMemorySize };

  std::string_view key;
  Type type;
  std::string_view description;
};

// The options that a command was given.
class Given {
 public:
  // Throws std::invalid_argument, with HotSpot's phrase, for what `known` does not allow.
  Given(std::string_view text, const std::vector<Option>& known);

  // `as` is the member of Argument for the option's type.
  template <typename Convert>
  auto value(std::string_view key, Convert as) const {
    const auto found = arguments_.find(key);
    return found == arguments_.end() ? std::nullopt : std::optional(std::invoke(as, found->second));
  }
  bool flag(std::string_view key) const { return value(key, &options::Argument::as_boolean).value_or(false); }
  // Empty if it was not given.
  std::string text(std::string_view key) const;
  std::string_view whole() const { return whole_; }

 private:
  std::string_view whole_;
  std::map<std::string, options::Argument, std::less<>> arguments_;
};

// Adds a command whose arguments are checked against `known`, from which its help is made too.
void add_command(CommandTable& table, const std::string& name, std::string description, std::string impact,
                 const std::vector<Option>& known, const std::function<Response(const Given&)>& run);

}  // namespace jfrnative::tooling
