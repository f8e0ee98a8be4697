#include "periodic/secrets/filters.h"

#include "periodic/text.h"
#include "support/error.h"
#include "support/file.h"

namespace jfrnative::periodic {
namespace {

void add_globs_of_file(std::string_view option, std::string_view path, std::vector<std::string>& globs) {
  std::string content;
  try {
    content = read_file(std::string(path));
  } catch (const Error& error) {
    throw Error("{}: {}", option, error.what());
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (content.starts_with(kByteOrderMark)) content.erase(0, kByteOrderMark.size());
  for (const std::string_view line : split(content, "\r\n")) {
    if (!trim(line).empty()) globs.emplace_back(trim(line));
  }
}

// The first place, at `from` or later, where a part of a glob that begins with `first` could match.
size_t next_start(char first, std::string_view text, size_t from) {
  if (first == '?' || first == '*') return from;
  const char wanted = lower_case(first);
  while (from < text.size() && lower_case(text[from]) != wanted) from++;
  return from;
}

}  // namespace

bool matches_glob(std::string_view glob, std::string_view text) {
  size_t in_glob = 0;
  size_t after_star = 0;
  size_t star_took_until = 0;
  for (size_t in_text = 0; in_text < text.size();) {
    const bool has_more = in_glob < glob.size();
    if (has_more && glob[in_glob] == '*') {
      after_star = ++in_glob;
      if (after_star == glob.size()) return true;
      star_took_until = in_text;
    } else if (has_more && (glob[in_glob] == '?' || lower_case(glob[in_glob]) == lower_case(text[in_text]))) {
      in_glob++;
      in_text++;
    } else if (after_star != 0) {
      in_glob = after_star;
      in_text = star_took_until = next_start(glob[after_star], text, star_took_until + 1);
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', in_glob) == std::string_view::npos;
}

Filters Filters::parse(std::string_view option, const std::optional<std::string>& value) {
  if (!value) return {};
  std::string_view list = trim(*value);
  if (matches_glob("none", list)) return {.has_defaults = false};

  // An empty value is more likely an unset shell variable than a wish to record secrets.
  Filters filters{.has_defaults = list.empty() || list.starts_with('+')};
  if (list.starts_with('+')) list.remove_prefix(1);
  for (const std::string_view piece : split(list, ";")) {
    const std::string_view filter = trim(piece);
    if (filter.starts_with('@')) {
      add_globs_of_file(option, filter.substr(1), filters.globs);
    } else if (!filter.empty()) {
      filters.globs.emplace_back(filter);
    }
  }
  return filters;
}

}  // namespace jfrnative::periodic
