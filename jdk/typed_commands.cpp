#include "jdk/typed_commands.h"

#include <algorithm>
#include <functional>
#include <ranges>

#include "jdk/boxes.h"
#include "options/arguments.h"
#include "support/error.h"

namespace jfrnative::jdk {
namespace {

using options::Argument;

struct ParameterType {
  std::string_view name;
  std::string_view descriptor;
  // From every argument that has the parameter's key.
  jobject (*convert)(Java java, std::span<const Argument> given);
};

template <auto Read>
jobject convert_single(Java java, std::span<const Argument> given) {
  if (given.size() > 1) throw Error("Duplicates in diagnostic command arguments: {}", given.front().key);
  return given.empty() ? nullptr : boxed(java, std::optional(std::invoke(Read, given.front())));
}

int64_t as_nanoseconds(const Argument& argument) {
  return argument.as_time_span().count();
}

jobject convert_settings(Java java, std::span<const Argument> given) {
  auto files = given | std::views::transform(&Argument::as_text) | std::ranges::to<std::vector<std::string>>();
  if (files.empty()) files = {"default"};
  std::erase(files, "none");
  return java.new_strings(files);
}

constexpr ParameterType kTextType{"STRING", "Ljava/lang/String;", convert_single<&Argument::as_text>};
constexpr ParameterType kFlagType{"BOOLEAN", "Ljava/lang/Boolean;", convert_single<&Argument::as_boolean>};
constexpr ParameterType kSizeType{"MEMORY SIZE", "Ljava/lang/Long;", convert_single<&Argument::as_memory_size>};
constexpr ParameterType kSpanType{"NANOTIME", "Ljava/lang/Long;", convert_single<as_nanoseconds>};
constexpr ParameterType kSettingsType{"STRING SET", "[Ljava/lang/String;", convert_settings};

struct CommandParameter {
  std::string_view command;
  std::string_view key;
  const ParameterType& type;
};

// In the order in which each command's execute() takes them.
constexpr CommandParameter kCommandParameters[] = {
    {"Start", "name", kTextType},
    {"Start", "settings", kSettingsType},
    {"Start", "delay", kSpanType},
    {"Start", "duration", kSpanType},
    {"Start", "disk", kFlagType},
    {"Start", "filename", kTextType},
    {"Start", "maxage", kSpanType},
    {"Start", "maxsize", kSizeType},
    {"Start", "dumponexit", kFlagType},
    {"Start", "path-to-gc-roots", kFlagType},
    {"Dump", "name", kTextType},
    {"Dump", "filename", kTextType},
    {"Dump", "maxage", kSpanType},
    {"Dump", "maxsize", kSizeType},
    {"Dump", "begin", kTextType},
    {"Dump", "end", kTextType},
    {"Dump", "path-to-gc-roots", kFlagType},
    {"Stop", "name", kTextType},
    {"Stop", "filename", kTextType},
    {"Check", "name", kTextType},
    {"Check", "verbose", kFlagType},
};

}  // namespace

jobject execute_typed_command(Java java, jobject command, std::string_view name, std::string_view arguments,
                              char delimiter) {
  std::vector<Argument> left = options::parse_arguments(arguments, delimiter);
  std::string descriptor = "(";
  std::vector<jvalue> values;
  for (const CommandParameter& parameter : kCommandParameters) {
    if (parameter.command != name) continue;
    const auto given = std::ranges::stable_partition(left, [&](const Argument& a) { return a.key != parameter.key; });
    descriptor += parameter.type.descriptor;
    values.push_back({.l = parameter.type.convert(java, given)});
    left.erase(given.begin(), given.end());
  }
  if (!left.empty()) throw Error("Unknown argument '{}' in diagnostic command.", left.front().key);
  descriptor += ")Ljava/lang/String;";
  jmethodID execute = java.method(java->GetObjectClass(command), "execute", descriptor.c_str());
  return java.checked(java->CallObjectMethodA(command, execute, values.data()));
}

std::string typed_command_help(std::string_view name) {
  std::string lines;
  for (const CommandParameter& parameter : kCommandParameters) {
    if (parameter.command == name) lines += fmt::format("\t{} ({})\n", parameter.key, parameter.type.name);
  }
  return lines.empty() ? lines : "Options:\n" + lines;
}

}  // namespace jfrnative::jdk
