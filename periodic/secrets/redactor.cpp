#include "periodic/secrets/redactor.h"

#include <algorithm>

#include "periodic/text.h"

namespace jfrnative::periodic {
namespace {

constexpr std::string_view kSecretNames[] = {
    "*password*", "*passwd*",      "*passphrase*",  "*pwd*",         "*token*",          "*secret*",
    "*api*key*",  "*credential*",  "*private*key*", "*access*key*",  "*encryption*key*", "*signing*key*",
    "*keypass*",  "*storepass*",   "*_pass",        "*.pass",        "*-pass",           "*jaas*config*",
    "*auth",      "*account*key*", "*master*key*",  "authorization",
};
// Among arguments it would take --author.
constexpr std::string_view kSecretKeyOnly = "*auth*";

template <typename Globs>
bool matches_any(const Globs& globs, std::string_view text) {
  return std::any_of(std::begin(globs), std::end(globs), [&](const auto& glob) { return matches_glob(glob, text); });
}

}  // namespace

Redactor::Redactor(const std::optional<std::string>& redact_key, const std::optional<std::string>& redact_argument)
    : keys_(Filters::parse("redact-key", redact_key)), arguments_(Filters::parse("redact-argument", redact_argument)) {}

bool Redactor::is_secret_key(std::string_view key) const {
  return matches_any(keys_.globs, key) ||
         (keys_.has_defaults && (matches_any(kSecretNames, key) || matches_glob(kSecretKeyOnly, key)));
}

bool Redactor::is_secret_name(std::string_view name) const {
  if (name.starts_with("-D") && is_secret_key(name.substr(2))) return true;
  return matches_any(kSecretNames, name) ||
         matches_any(keys_.globs, name.substr(std::min(name.find_first_not_of('-'), name.size())));
}

IsSecret Redactor::secret_names() const {
  return [this](std::string_view name) { return is_secret_name(name); };
}

// A filter of several words matches as many arguments in a row.
std::vector<bool> Redactor::match_argument_filters(std::span<const std::string_view> arguments) const {
  std::vector<bool> matched(arguments.size());
  for (const std::string& filter : arguments_.globs) {
    const std::vector<std::string_view> globs = split(filter);
    for (size_t first = 0; first + globs.size() <= arguments.size(); first++) {
      if (std::equal(globs.begin(), globs.end(), arguments.begin() + first, matches_glob)) {
        std::fill_n(matched.begin() + first, globs.size(), true);
      }
    }
  }
  return matched;
}

std::string Redactor::mask_filtered_words(std::string_view text) const {
  if (arguments_.globs.empty()) return std::string(text);
  const std::vector<std::string_view> words = split(text);
  const std::vector<bool> matched = match_argument_filters(words);
  std::string masked;
  const char* copied = text.data();
  for (size_t i = 0; i < words.size(); i++) {
    if (!matched[i]) continue;
    masked.append(copied, std::to_address(words[i].begin())).append(kRedacted);
    copied = words[i].data() + words[i].size();
  }
  masked.append(copied, text.data() + text.size());
  // The user's filter may well spell the secret out.
  return mask_named_values(masked, TextKind::kOneArgument,
                           [](std::string_view name) { return name == "redact-argument"; });
}

std::string Redactor::value(std::string_view key, std::string_view value) const {
  if (keys_.is_none()) return std::string(value);
  if (is_secret_key(key)) return std::string(kRedacted);
  return mask_named_values(mask_url_passwords(mask_filtered_words(value)), TextKind::kShellWords, secret_names());
}

std::string Redactor::mask_argument(std::string_view argument) const {
  std::string masked = mask_filtered_words(argument);
  const size_t equals = masked.find('=');
  if (masked.starts_with("-D") && equals != std::string::npos) {
    const std::string_view text = masked;
    masked = masked.substr(0, equals + 1) + value(text.substr(2, equals - 2), text.substr(equals + 1));
  }
  if (!arguments_.has_defaults) return masked;
  return mask_named_values(mask_url_passwords(masked), TextKind::kOneArgument, secret_names());
}

std::vector<std::string> Redactor::mask_arguments(std::span<const std::string_view> arguments) const {
  const std::vector<bool> matched = match_argument_filters(arguments);
  std::vector<std::string> masked;
  for (size_t i = 0; i < arguments.size(); i++) {
    const bool is_secret = matched[i] || (i > 0 && arguments_.has_defaults &&
                                          is_secret_operand(arguments[i - 1], arguments[i], secret_names()));
    masked.push_back(is_secret ? std::string(kRedacted) : mask_argument(arguments[i]));
  }
  return masked;
}

std::string Redactor::flag(std::string_view name, std::string_view text) const {
  const std::string start = "-XX:" + std::string(name) + "=";
  const std::string masked = command_line({{start + value(name, text)}});
  return masked.starts_with(start) ? masked.substr(start.size()) : std::string(kRedacted);
}

std::string Redactor::command_line(std::span<const std::string_view> arguments) const {
  const std::vector<std::string> masked = mask_arguments(arguments);
  return join(std::vector<std::string_view>(masked.begin(), masked.end()));
}

std::string Redactor::joined_command_line(std::string_view line) const {
  // Some secrets show only across words, as in "Authorization: Bearer x".
  const std::string spanned =
      arguments_.has_defaults ? mask_named_values(line, TextKind::kShellWords, secret_names()) : std::string(line);
  const std::vector<std::string> masked = mask_arguments(split(spanned, " "));
  std::vector<std::string_view> kept;
  for (const std::string& word : masked) {
    if (kept.empty() || !kept.back().ends_with(kRedacted) || word.starts_with('-')) kept.emplace_back(word);
  }
  std::string joined = join(kept);
  return joined.contains(kRedacted) ? joined : std::string(line);
}

}  // namespace jfrnative::periodic
