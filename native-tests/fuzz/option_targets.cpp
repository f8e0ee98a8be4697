#include <algorithm>
#include <filesystem>

#include "options/arguments.h"
#include "options/java_command.h"
#include "options/option_text.h"
#include "options/options.h"
#include "options/vm_log_commands.h"
#include "periodic/secrets/redactor.h"
#include "targets.h"

namespace jfrnative::fuzz {
namespace {

using namespace options;

// Options name files to read. Without slashes, they can name only those in the scratch directory.
std::string confined(std::string_view text) {
  std::filesystem::current_path(scratch(""));
  std::string result(text);
  std::ranges::replace(result, '/', '_');
  return result;
}

void check_syntax(const TextSyntax& syntax, std::string_view text) {
  for (const Token& token : syntax.tokenize(text)) {
    require(token.begin <= token.end && token.end <= text.size(), "a token is within its text");
    if (token.word.empty()) continue;
    const std::vector<Token> again = syntax.tokenize(syntax.quote(token.word));
    require(again.size() == 1 && again[0].word == token.word, "a quoted word is read back");
  }
}

void check_arguments(std::string_view text) {
  for (const Argument& argument : parse_arguments(text, ' ')) {
    accepts([&] { argument.as_boolean(); });
    accepts([&] { argument.as_integer(); });
    accepts([&] { argument.as_memory_size(); });
    accepts([&] { argument.as_time_span(); });
  }
}

void check_java_command(std::string_view line, std::string_view variable) {
  JavaCommand command{"java", {}, {{"JDK_JAVA_OPTIONS", confined(variable)}, {"_JAVA_OPTIONS", confined(variable)}}};
  for (const Token& token : kVariableSyntax.tokenize(confined(line))) command.arguments.push_back(token.word);
  int copies = 0;
  take_recorder_words(command, [&](const std::string& text) { return put(fmt::format("copy{}", copies++), text); });
}

void check_secrets(std::string_view line, std::string_view filters) {
  const periodic::Redactor redactor(confined(filters), confined(filters));
  redactor.joined_command_line(line);
  redactor.value("JAVA_OPTS", line);
}

}  // namespace

// A command line, a variable of options or a list of filters, and the contents of the file "file".
bool option_words(ByteView input) {
  // No argument or variable can hold a NUL.
  const auto parts = parts_of(input.first(std::ranges::find(input, 0) - input.begin()), 3);
  put("file", confined(parts[2]));
  check_syntax(kArgumentFileSyntax, parts[2]);
  check_syntax(kVariableSyntax, parts[1]);
  accepts([&] { check_arguments(parts[1]); });
  accepts([&] { check_java_command(parts[0], parts[1]); });
  accepts([&] { check_secrets(parts[0], parts[1]); });
  return accepts([&] {
    const std::vector<std::string> words = split_words(parts[0]);
    std::vector<std::string> again;
    require(accepts([&] { again = split_words(join_words(words)); }) && again == words, "joined words are split alike");
    vm_log_commands(parse_options(words).logging);
  });
}

}  // namespace jfrnative::fuzz
