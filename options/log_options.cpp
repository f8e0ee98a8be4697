#include "options/log_options.h"

#include <algorithm>

#include "options/arguments.h"
#include "options/log_decorators.h"
#include "options/text.h"
#include "support/error.h"

namespace jfrnative::options {
namespace {

constexpr std::string_view kLogPrefix = "-Xlog:";
constexpr std::string_view kDisableWord = "-Xlog:disable";
constexpr std::string_view kLevelNames[] = {"trace", "debug", "info", "warning", "error", "off"};
// The tags that occur together with jfr, in any JDK.
constexpr std::string_view kTags[] = {"jfr",      "system",    "event",    "setting",     "bytecode",
                                      "parser",   "metadata",  "throttle", "streaming",   "periodic",
                                      "sampling", "oldobject", "dcmd",     "methodtrace", "startup"};

// -Xlog:SELECTIONS:OUTPUT:DECORATORS:OUTPUT-OPTIONS
std::vector<std::string_view> log_fields(std::string_view word) {
  std::vector<std::string_view> fields = split(word.substr(std::min(kLogPrefix.size(), word.size())), ':');
  if (fields[0].empty()) fields[0] = "all";
  return fields;
}

// TAG+TAG*=LEVEL, without the level.
LogOption::Selection read_tags(std::string_view text) {
  LogOption::Selection selection;
  text = trim(text.substr(0, text.find('=')));
  if (to_lower(text) == "all") return {.wildcard = true};
  selection.wildcard = text.ends_with('*');
  if (selection.wildcard) text.remove_suffix(1);
  for (const std::string_view tag : split(text, '+')) selection.tags.push_back(to_lower(tag));
  return selection;
}

LogOption::Selection parse_selection(std::string_view text) {
  LogOption::Selection selection = read_tags(text);
  for (std::string& tag : selection.tags) tag = kTags[find_name(tag, kTags, "log tag")];
  if (const size_t equals = text.find('='); equals != std::string_view::npos) {
    selection.level = static_cast<LogLevel>(1 + find_name(text.substr(equals + 1), kLevelNames, "log level"));
  }
  return selection;
}

std::string parse_output(std::string_view text) {
  if (text.empty() || text == "stdout" || text == "#0") return "stdout";
  if (text == "stderr" || text == "#1") return "stderr";
  if (text.starts_with('#')) throw Error("The recorder does not know the log output {}. Name its file.", text);
  if (text.starts_with("file=")) text.remove_prefix(std::string_view("file=").size());
  if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
  if (text.empty()) throw Error("The log file has no name.");
  return fmt::format("file={}", text);
}

void parse_output_options(std::string_view text, LogOption& option) {
  constexpr std::string_view kNames[] = {"filecount", "filesize", "foldmultilines"};
  constexpr int64_t kMostFiles = 1000;
  for (const Argument& argument : parse_arguments(text, ',')) {
    const std::string_view name = kNames[find_name(argument.key, kNames, "log output option")];
    if (name == "filecount") option.file_count = argument.as_integer();
    if (name == "filesize") option.file_size = argument.as_memory_size();
    if (name == "foldmultilines") option.folds_lines = argument.as_boolean();
  }
  if (option.file_count < 0 || option.file_count > kMostFiles) throw Error("'filecount' takes 0 to {}.", kMostFiles);
}

}  // namespace

std::string_view name_of(LogLevel level) {
  return kLevelNames[std::clamp(static_cast<int>(level), 1, static_cast<int>(LogLevel::kOff)) - 1];
}

LogOption parse_log_word(std::string_view word) {
  if (word == kDisableWord) return {.disables_all = true};
  std::vector<std::string_view> fields = log_fields(word);
  if (fields.size() > 4) throw Error("Too many colons. Put a file name that has one in double quotes.");
  fields.resize(4);
  LogOption option{.output = parse_output(fields[1]), .decorators = parse_decorators(fields[2])};
  for (const std::string_view text : split(fields[0], ',')) option.selections.push_back(parse_selection(text));
  parse_output_options(fields[3], option);
  return option;
}

SharedWord share_log_word(std::string_view word) {
  const std::string whole(word);
  if (word == "-Xlog" || word == kDisableWord) return {whole, whole};
  if (!word.starts_with(kLogPrefix)) return {.vm = whole};

  std::vector<std::string_view> fields = log_fields(word);
  std::vector<std::string_view> ours;
  std::vector<std::string_view> theirs;
  for (const std::string_view text : split(fields[0], ',')) {
    const auto [tags, wildcard, level] = read_tags(text);
    const bool names_jfr = std::ranges::count(tags, "jfr") > 0;
    const auto is_ours = [](const std::string& tag) { return std::ranges::count(kTags, tag) > 0; };
    if (names_jfr || (wildcard && std::ranges::all_of(tags, is_ours))) ours.push_back(text);
    if (!names_jfr) theirs.push_back(text);
  }
  const size_t all = split(fields[0], ',').size();
  const auto word_for = [&](const std::vector<std::string_view>& selections) -> std::optional<std::string> {
    if (selections.empty()) return std::nullopt;
    if (selections.size() == all) return whole;
    return fmt::format("{}{}{}", kLogPrefix, join(selections, ','), word.substr(kLogPrefix.size() + fields[0].size()));
  };
  return {word_for(ours), word_for(theirs)};
}

}  // namespace jfrnative::options
