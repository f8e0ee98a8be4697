#include "tooling/vm_commands.h"

#include <unistd.h>

#include <ctime>

#include "options/log_decorators.h"
#include "options/text.h"
#include "support/file.h"
#include "tooling/command_options.h"
#include "tooling/vm_facts.h"

namespace jfrnative::tooling {
namespace {

// Since the process began, which only the kernel knows if we were loaded late.
double process_uptime_seconds() {
  constexpr size_t kStartTimeAfterName = 20;
  const std::string status = read_file("/proc/self/stat");
  const std::string ticks(
      options::split(std::string_view(status).substr(status.rfind(')')), ' ').at(kStartTimeAfterName));
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9 -
         static_cast<double>(std::stoll(ticks)) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

// `method` is one of VMSupport's, which write properties as Properties.store does.
std::string stored_properties(jdk::Java java, const char* method) {
  return std::string(text_of(java.bytes(java.call_static("jdk/internal/vm/VMSupport", method, "()[B"))));
}

template <typename Result>
Result call_management_agent(jdk::Java java, const char* method, const char* descriptor) {
  java.call_static("jdk/internal/module/Modules", "loadModule", "(Ljava/lang/String;)Ljava/lang/Module;",
                   java.new_string("jdk.management.agent"));
  return java.call_static<Result>("jdk/internal/agent/Agent", method, descriptor);
}

void add_thread_commands(CommandTable& table, jdk::Java java) {
  using enum Option::Type;
  const auto dump = [java](bool wants_more) {
    return thread_dump(java) + (wants_more ? "This VM tells no locks and no extended information.\n" : "");
  };
  table.add_operation("threaddump",
                      [dump](const AttachRequest& request) { return dump(!request.arguments[0].empty()); });
  add_command(table, "Thread.print", "Print all threads with stacktraces.", "Medium: Depends on the number of threads.",
              {{"-l", kBoolean, "Locks; not known on this VM"}, {"-e", kBoolean, "Details; not known on this VM"}},
              [dump](const Given& given) { return output(dump(given.flag("-l") || given.flag("-e"))); });
}

}  // namespace

void add_vm_commands(CommandTable& table, jdk::Java java) {
  const auto add_plain = [&](const char* name, const char* description, const std::function<std::string()>& run) {
    add_command(table, name, description, "Low", {}, [run](const Given& /*given*/) { return output(run()); });
  };
  const auto property = [java](std::string_view name) { return system_property(java, name).value_or("<unknown>"); };
  const auto properties = [java] { return stored_properties(java, "serializePropertiesToByteArray"); };

  add_thread_commands(table, java);
  table.add_operation("properties", [properties](const AttachRequest& /*request*/) { return properties(); });
  table.add_operation("agentProperties", [java](const AttachRequest& /*request*/) {
    return stored_properties(java, "serializeAgentPropertiesToByteArray");
  });
  add_plain("VM.system_properties", "Print system properties.", properties);
  add_plain("VM.version", "Print JVM version information.", [property] {
    return fmt::format("{} version {}\nJDK {}\n", property("java.vm.name"), property("java.vm.version"),
                       property("java.version"));
  });
  add_command(table, "VM.uptime", "Print VM uptime.", "Low",
              {{"-date", Option::Type::kBoolean, "Put the date in front"}}, [](const Given& given) {
                const std::string date = given.flag("-date") ? options::decoration("time", {}) + ": " : "";
                return output(fmt::format("{}{:.3f} s\n", date, process_uptime_seconds()));
              });
  add_plain("ManagementAgent.start_local", "Start local management agent.", [java] {
    call_management_agent<void>(java, "startLocalManagementAgent", "()V");
    return "";
  });
  add_plain("ManagementAgent.status", "Print the management agent status.", [java] {
    return java.text(call_management_agent<jobject>(java, "getManagementAgentStatus", "()Ljava/lang/String;")) + "\n";
  });
}

}  // namespace jfrnative::tooling
