#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace jfrnative::options {

inline constexpr const char* kJavaVariables[] = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"};

struct JavaCommand {
  std::string program;  // java, or a tool of the JDK such as javac
  std::vector<std::string> arguments;
  std::map<std::string, std::string> variables;  // those of kJavaVariables that are set
};

// Makes `text` readable by the VM, and returns the path.
using StoreText = std::function<std::string(const std::string& text)>;

// Removes the recorder's words from wherever the VM would read them, and returns them in the order in which it would.
// A file of options is never changed: if it has such words, or can be read only once, the command gets a stored copy.
// What java itself refuses, such as a missing file, is left for java to report.
std::vector<std::string> take_recorder_words(JavaCommand& command, const StoreText& store);

struct JavaLaunch {
  std::vector<std::string> vm_options;
  std::vector<std::string> program;  // the main class, or -jar or -m with its value, and then the arguments
  std::optional<std::string> class_path;
};

// Divides java's arguments, with their @argfiles expanded. Throws an Error if one cannot be read.
JavaLaunch split_launch(const std::vector<std::string>& arguments);

// Puts an option for the VM before all arguments.
void prepend_vm_option(JavaCommand& command, const std::string& option);

}  // namespace jfrnative::options
