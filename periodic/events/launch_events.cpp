#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "periodic/events/events.h"
#include "periodic/os/processes.h"
#include "periodic/request.h"
#include "periodic/text.h"
#include "periodic/vm/java_objects.h"

// How the VM was started. These are the events that may carry secrets.
namespace jfrnative::periodic {
namespace {

constexpr std::string_view kCommandProperty = "sun.java.command";

std::vector<std::string> vm_arguments(jdk::Java java) {
  std::vector<std::string> arguments;
  for (const auto& argument :
       java.texts(java.call_static("jdk/internal/misc/VM", "getRuntimeArguments", "()[Ljava/lang/String;"))) {
    arguments.push_back(argument.value_or(""));
  }
  return arguments;
}

size_t count_flags_from_file(const hotspot::VmStructs* vm) {
  const hotspot::Address count = vm != nullptr ? vm->address("Arguments", "_num_jvm_flags") : 0;
  return count != 0 ? hotspot::load<int>(count) : 0;
}

// The JDK removes those by which it passes options to itself.
bool is_internal_property(jdk::Java java, std::string_view key, jobject key_object) {
  if (!key.starts_with("jdk.") && !key.starts_with("sun.")) return false;
  return !java.call<bool>(java.properties(), "containsKey", "(Ljava/lang/Object;)Z", key_object);
}

// The launcher joins the program's arguments without quotes. Where each ends is known to the OS.
std::string mask_java_command(const Request& request, std::string_view command) {
  const std::string own = request.sources.files.read("/proc/self/cmdline");
  const std::vector<std::string_view> arguments = split_at_nul(own);
  size_t first = arguments.size();
  for (size_t length = 0; first > 0 && length < command.size();) length += arguments[--first].size() + 1;
  const auto last = std::span(arguments).subspan(first);
  const Redactor& redactor = request.sources.redactor;
  return join(last) == command ? redactor.command_line(last) : redactor.joined_command_line(command);
}

// Mission Control takes the Java version from what follows "JRE (".
std::string describe_version(const Request& request) {
  const hotspot::VmStructs* vm = request.sources.vm;
  const hotspot::Address own = vm != nullptr ? vm->address("Abstract_VM_Version", "_s_internal_vm_info_string") : 0;
  if (own != 0) return hotspot::load<const char*>(own);
  const auto property = [&](std::string_view key) { return system_property(request.java, key).value_or(""); };
  const std::string runtime = java_runtime_version(request.java);
  return fmt::format("{} ({}) for linux-{} JRE ({})", property("java.vm.name"), property("java.vm.version"),
                     property("os.arch"), runtime);
}

// Calls `visit` with the name and the masked options of each "PREFIXname=options".
template <typename Visit>
void for_each_agent(const Request& request, std::string_view prefix, char separator, Visit visit) {
  for (const std::string& argument : vm_arguments(request.java)) {
    if (!argument.starts_with(prefix)) continue;
    const size_t end = argument.find(separator, prefix.size());
    std::optional<std::string> options;
    if (end != std::string::npos) {
      // A filter may be meant for the whole argument.
      const std::string masked = request.sources.redactor.command_line({{argument}});
      options = masked.starts_with(argument.substr(0, end + 1)) ? masked.substr(end + 1) : std::string(kRedacted);
    }
    visit(argument.substr(prefix.size(), end - prefix.size()), options);
  }
}

}  // namespace

void take_environment(Request& request) {
  for (char** entry = environ; entry != nullptr && *entry != nullptr; entry++) {
    const std::string_view variable = *entry;
    const size_t equals = variable.find('=');
    if (equals == std::string_view::npos) continue;
    const std::string_view key = variable.substr(0, equals);
    request.emit({{"key", key}, {"value", request.sources.redactor.value(key, variable.substr(equals + 1))}});
  }
}

void take_jvm_information(Request& request) {
  const std::vector<std::string> arguments = vm_arguments(request.java);
  const std::vector<std::string_view> words(arguments.begin(), arguments.end());
  const auto first_option = words.begin() + std::min(count_flags_from_file(request.sources.vm), words.size());
  const auto line = [&](std::span<const std::string_view> part) {
    return part.empty() ? std::nullopt : std::optional(request.sources.redactor.command_line(part));
  };
  std::optional<std::string> command = system_property(request.java, kCommandProperty);
  if (command) command = mask_java_command(request, *command);
  const bool knows_start = request.sources.has(request.java, Source::kManagement);
  request.emit({{"jvmName", system_property(request.java, "java.vm.name")},
                {"jvmVersion", describe_version(request)},
                {"jvmArguments", line({first_option, words.end()})},
                {"jvmFlags", line({words.begin(), first_option})},
                {"javaArguments", command},
                {"jvmStartTime", knows_start ? request.read(counters::kStartTime) : Value()},
                {"pid", getpid()}});
}

void take_system_properties(Request& request) {
  const jdk::Java java = request.java;
  jobject properties = java.call_static("jdk/internal/misc/VM", "getSavedProperties", "()Ljava/util/Map;");
  for_each_entry(java, properties, [&](jobject key_object, jobject value_object) {
    const std::string key = java.text(key_object);
    if (is_internal_property(java, key, key_object)) return;
    std::string value = java.text(value_object);
    if (key == kCommandProperty) value = mask_java_command(request, value);
    request.emit({{"key", key}, {"value", request.sources.redactor.value(key, value)}});
  });
}

void take_java_agents(Request& request) {
  for_each_agent(request, "-javaagent:", '=', [&](const std::string& name, const auto& options) {
    request.emit({{"name", name}, {"options", options}, {"dynamic", false}});
  });
}

void take_native_agents(Request& request) {
  for_each_agent(request, "-agentpath:", '=', [&](const std::string& path, const auto& options) {
    request.emit({{"name", path}, {"options", options}, {"dynamic", false}, {"path", path}});
  });
  const auto by_name = [&](const std::string& name, const auto& options) {
    std::optional<std::string> path;
    for (const Library& library : list_libraries()) {
      if (library.path.ends_with(fmt::format("/lib{}.so", name))) path = library.path;
    }
    request.emit({{"name", name}, {"options", options}, {"dynamic", false}, {"path", path}});
  };
  for_each_agent(request, "-agentlib:", '=', by_name);
  for_each_agent(request, "-Xrun", ':', by_name);
}

void take_flags_of_kind(Request& request, Flags::Kind kind) {
  for (const Flags::Flag& flag : request.sources.flags().all()) {
    if (flag.kind != kind || flag.is_locked) continue;
    const Value value = flag.value();
    const bool may_be_secret = value.size > 0 && flag.origin() != "Default";
    request.emit({{"name", flag.name},
                  {"value", may_be_secret ? request.sources.redactor.flag(flag.name, value.text()) : value},
                  {"origin", flag.origin()}});
  }
}

}  // namespace jfrnative::periodic
