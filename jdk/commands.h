#pragma once

#include <string>
#include <string_view>

#include "jdk/java.h"
#include "options/options.h"

// jdk.jfr's diagnostic commands. Each returns its output, and throws an Error with the JDK's message.
namespace jfrnative::jdk {

enum class CommandSource { kStartUp, kAttach };

// `name` is what follows "JFR.", with a capital: Start, Stop, Dump, Check and, from JDK 21, View and Query.
std::string run_command(Java java, std::string_view name, std::string_view arguments, CommandSource source);
// The JDK's text on the options of such a command, or of Configure.
std::string command_help(Java java, std::string_view name, CommandSource source = CommandSource::kAttach);
bool has_command(Java java, std::string_view name);
std::string configure(Java java, const options::RecorderOptions& options, CommandSource source);

}  // namespace jfrnative::jdk
