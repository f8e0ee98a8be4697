#include "target.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "memory_file.h"
#include "options/option_text.h"
#include "options/options.h"
#include "support/error.h"

namespace jfrnative::cli {
namespace {

constexpr std::string_view kOptionsProperty = "-Djfrnative.options";
// They would be given the VM's options as their own.
constexpr std::string_view kWrappers[] = {"chrt",   "env",    "ionice", "nice",    "nohup", "numactl", "perf",
                                          "setsid", "stdbuf", "strace", "taskset", "sudo",  "time",    "timeout"};

void append_split(Words& words, std::string_view text) {
  std::ranges::move(options::split_words(text), back_inserter(words));
}

// If the word loads jfrnative or holds its options, adds those to `recorder_words`.
bool take_attachment(const std::string& word, Words& recorder_words) {
  const size_t equals = std::min(word.find('='), word.size());
  const std::string_view flag = std::string_view(word).substr(0, equals);
  const std::string_view file = flag.substr(flag.find_last_of("/:") + 1);
  const bool is_ours = flag == kOptionsProperty || flag == "-agentlib:jfrnative" ||
                       (flag.starts_with("-agentpath:") && file == "libjfrnative.so") ||
                       (flag.starts_with("-javaagent:") && file.starts_with("jfrnative-agent"));
  if (is_ours && equals < word.size()) append_split(recorder_words, word.substr(equals + 1));
  return is_ours;
}

}  // namespace

options::JavaCommand read_java_command(std::span<const std::string> words) {
  if (const std::string name = std::filesystem::path(words[0]).filename(); std::ranges::count(kWrappers, name) > 0) {
    throw Error("the command must begin with the Java launcher; put {} and its options before jfrnative", name);
  }
  options::JavaCommand command{words[0], {words.begin() + 1, words.end()}};
  for (const char* name : options::kJavaVariables) {
    if (const char* value = getenv(name)) command.variables[name] = value;
  }
  return command;
}

void export_variables(const options::JavaCommand& command) {
  for (const char* name : options::kJavaVariables) {
    const auto variable = command.variables.find(name);
    const int result = variable == command.variables.end() ? unsetenv(name) : setenv(name, variable->second.c_str(), 1);
    if (result != 0) throw_errno("cannot set {}", name);
  }
}

Target::Target(std::span<const std::string> words) : vm(read_java_command(words)) {
  if (const char* variable = getenv("JFRNATIVE_OPTIONS")) append_split(recorder_words, variable);
  for (auto& [name, value] : vm.variables) {
    std::string kept;
    for (const options::Token& token : options::kVariableSyntax.tokenize(value)) {
      if (!take_attachment(token.word, recorder_words)) kept += options::kVariableSyntax.quote(token.word) + ' ';
    }
    value = kept;
  }
  launch = options::split_launch(vm.arguments);
  std::erase_if(launch.vm_options, [&](const std::string& word) { return take_attachment(word, recorder_words); });
  vm.arguments = launch.vm_options;
  std::ranges::move(options::take_recorder_words(vm, store_in_memory_file), back_inserter(recorder_words));
  std::erase_if(launch.vm_options, [&](const std::string& word) {
    return options::is_recorder_word(word) && std::ranges::count(vm.arguments, word) == 0;
  });
  options::parse_options(recorder_words);
}

std::string shell_line(std::span<const std::string> words) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_not_of(kPlain) == std::string::npos) {
      line += word;
      continue;
    }
    line += '\'';
    for (const char c : word) line += c == '\'' ? std::string("'\\''") : std::string(1, c);
    line += '\'';
  }
  return line;
}

std::string options_property(std::span<const std::string> recorder_words) {
  return fmt::format("{}={}", kOptionsProperty, options::join_words(recorder_words));
}

}  // namespace jfrnative::cli
