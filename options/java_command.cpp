#include "options/java_command.h"

#include <sys/stat.h>

#include <algorithm>

#include "options/option_text.h"
#include "options/options.h"
#include "options/text.h"
#include "support/error.h"
#include "support/file.h"

namespace jfrnative::options {
namespace {

constexpr std::string_view kOptionsFilePrefix = "-XX:VMOptionsFile=";
constexpr std::string_view kToolPrefix = "-J";
constexpr std::string_view kClassPathOptions[] = {"-cp", "-classpath", "--class-path"};
constexpr std::string_view kOptionsWithValue[] = {"-cp",
                                                  "-classpath",
                                                  "--class-path",
                                                  "-p",
                                                  "--module-path",
                                                  "--upgrade-module-path",
                                                  "--add-modules",
                                                  "--limit-modules",
                                                  "--add-exports",
                                                  "--add-opens",
                                                  "--add-reads",
                                                  "--enable-native-access",
                                                  "--patch-module",
                                                  "--describe-module",
                                                  "-d",
                                                  "--source"};
constexpr std::string_view kJdkTools[] = {
    "jar",       "jarsigner",   "javac",    "javadoc",     "javap",      "jcmd",   "jconsole", "jdb",
    "jdeprscan", "jdeps",       "jfr",      "jhsdb",       "jimage",     "jinfo",  "jlink",    "jmap",
    "jmod",      "jnativescan", "jpackage", "jps",         "jrunscript", "jshell", "jstack",   "jstat",
    "jstatd",    "jwebserver",  "keytool",  "rmiregistry", "serialver"};

bool is_jdk_tool(std::string_view program) {
  return std::ranges::count(kJdkTools, program.substr(program.rfind('/') + 1)) > 0;
}

bool names_argument_file(std::string_view word) {
  return word.size() > 1 && word[0] == '@' && word[1] != '@';
}

bool begins_program(std::string_view word) {
  return !word.starts_with('-') || word == "-m" || word == "--module" || word.starts_with("--module=");
}

// Each method named after a kind of word takes one, and returns what the VM gets in its place.
class WordCollector {
 public:
  using Kept = std::optional<std::string>;
  using Filter = Kept (WordCollector::*)(const std::string&);

  explicit WordCollector(const StoreText& store) : store_(store) {}

  std::vector<std::string> finish() { return std::move(words_); }

  void filter_arguments(std::vector<std::string>& arguments, Filter filter) {
    std::vector<std::string> remaining;
    for (const std::string& argument : arguments) {
      if (Kept kept = (this->*filter)(argument)) remaining.push_back(std::move(*kept));
    }
    arguments = std::move(remaining);
  }

  void filter_variable(JavaCommand& command, const std::string& name, Filter filter) {
    const auto variable = command.variables.find(name);
    if (variable == command.variables.end()) return;
    std::string text = filter_text(variable->second, kVariableSyntax, filter);
    if (text == variable->second) return;
    variable->second = trim(text);
    if (variable->second.empty()) command.variables.erase(variable);
  }

  Kept launcher_argument(const std::string& word) {
    if (!names_argument_file(word) || !expands_files_ || position_ == Position::kProgram)
      return expanded_argument(word);
    return '@' + filter_file(word.substr(1), kArgumentFileSyntax, &WordCollector::expanded_argument);
  }

  Kept tool_argument(const std::string& word) {
    if (!word.starts_with(kToolPrefix)) return word;
    const Kept kept = vm_option(word.substr(kToolPrefix.size()));
    return kept ? Kept(std::string(kToolPrefix) + *kept) : kept;
  }

  Kept vm_option(const std::string& word) {
    if (!word.starts_with(kOptionsFilePrefix)) return plain_option(word);
    return std::string(kOptionsFilePrefix) +
           filter_file(word.substr(kOptionsFilePrefix.size()), kVariableSyntax, &WordCollector::plain_option);
  }

 private:
  enum class Position { kOption, kValue, kProgram };

  // -jar takes no value: options may follow it, and the first other word is the program.
  Kept expanded_argument(const std::string& word) {
    if (position_ == Position::kProgram) return word;
    if (position_ == Position::kValue) {
      position_ = Position::kOption;
    } else if (begins_program(word)) {
      position_ = Position::kProgram;
    } else if (std::ranges::count(kOptionsWithValue, word) > 0) {
      position_ = Position::kValue;
    } else if (word == "--disable-@files") {
      expands_files_ = false;
    } else {
      return vm_option(word);
    }
    return word;
  }

  Kept plain_option(const std::string& word) {
    if (!is_recorder_word(word)) return word;
    SharedWord shared = word.starts_with("-Xlog") ? share_log_word(word) : SharedWord{.recorder = word};
    words_.push_back(std::move(*shared.recorder));
    return shared.vm;
  }

  std::string filter_text(std::string_view text, const TextSyntax& syntax, Filter filter) {
    std::string filtered;
    size_t copied = 0;
    for (const Token& token : syntax.tokenize(text)) {
      const Kept kept = (this->*filter)(token.word);
      if (kept == token.word) continue;
      filtered += text.substr(copied, token.begin - copied);
      if (kept) filtered += syntax.quote(*kept);
      copied = token.end;
    }
    return filtered += text.substr(copied);
  }

  std::string filter_file(const std::string& path, const TextSyntax& syntax, Filter filter) {
    std::string text;
    try {
      text = read_file(path);
    } catch (const Error&) {
      return path;
    }
    const std::string filtered = filter_text(text, syntax, filter);
    struct stat status{};
    const bool can_be_read_again = stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
    return filtered == text && can_be_read_again ? path : store_(filtered);
  }

  const StoreText& store_;
  std::vector<std::string> words_;
  Position position_ = Position::kOption;
  bool expands_files_ = true;
};

}  // namespace

std::vector<std::string> take_recorder_words(JavaCommand& command, const StoreText& store) {
  const auto [read_first, read_by_launcher, read_last] = kJavaVariables;
  WordCollector collector(store);
  collector.filter_variable(command, read_first, &WordCollector::vm_option);
  if (is_jdk_tool(command.program)) {
    collector.filter_arguments(command.arguments, &WordCollector::tool_argument);
  } else {
    collector.filter_variable(command, read_by_launcher, &WordCollector::launcher_argument);
    collector.filter_arguments(command.arguments, &WordCollector::launcher_argument);
  }
  collector.filter_variable(command, read_last, &WordCollector::vm_option);
  return collector.finish();
}

JavaLaunch split_launch(const std::vector<std::string>& arguments) {
  JavaLaunch launch;
  std::vector<std::string>& taken = launch.vm_options;
  bool is_jar = false;
  bool is_value = false;
  const auto take = [&](const std::string& word) {
    if (!launch.program.empty() || (!is_value && begins_program(word))) return launch.program.push_back(word);
    if (is_value && std::ranges::count(kClassPathOptions, taken.back()) > 0) launch.class_path = word;
    if (word.starts_with("--class-path=")) launch.class_path = word.substr(word.find('=') + 1);
    if (!is_value && word == "-jar") {
      is_jar = true;
    } else {
      taken.push_back(word);
    }
    is_value = !is_value && std::ranges::count(kOptionsWithValue, word) > 0;
  };
  for (const std::string& word : arguments) {
    if (launch.program.empty() && names_argument_file(word) && std::ranges::count(taken, "--disable-@files") == 0) {
      for (const Token& token : kArgumentFileSyntax.tokenize(read_file(word.substr(1)))) take(token.word);
    } else {
      take(word);
    }
  }
  if (is_value) throw Error("{} needs a value", taken.back());
  if (is_jar && !launch.program.empty()) {
    launch.class_path = launch.program.front();
    launch.program.insert(launch.program.begin(), "-jar");
  }
  return launch;
}

void prepend_vm_option(JavaCommand& command, const std::string& option) {
  command.arguments.insert(command.arguments.begin(),
                           std::string(is_jdk_tool(command.program) ? kToolPrefix : "") + option);
}

}  // namespace jfrnative::options
