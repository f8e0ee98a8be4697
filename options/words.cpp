#include <algorithm>

#include "options/options.h"
#include "options/text.h"
#include "support/error.h"

namespace jfrnative::options {
namespace {

bool starts_option(std::string_view text) {
  if (!text.empty() && is_quote(text[0])) text.remove_prefix(1);
  return text.size() > 1 && text[0] == '-' && !is_space(text[1]);
}

// The quotes around a whole word are ours, and go. Inside them, a doubled quote stands for itself.
std::string take_quoted_word(std::string_view& text) {
  const char quote = text[0];
  std::string word;
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == quote && (++at == text.size() || text[at] != quote)) {
      text.remove_prefix(at);
      return word;
    }
    word += text[at];
  }
  throw Error("The quote is not closed in {}", text);
}

// The quotes around a value belong to the option's own syntax, and stay. A shell or the VM may have taken them away
// already, so a space ends the word only if another option follows.
std::string take_plain_word(std::string_view& text) {
  size_t end = 1;
  while (end < text.size()) {
    const std::string_view rest = text.substr(end);
    if (is_space(rest[0])) {
      if (starts_option(trim(rest))) break;
      end = text.size() - trim(rest).size();
    } else if (is_quote(rest[0]) && (text[end - 1] == '=' || text[end - 1] == ':')) {
      const size_t closing = rest.find(rest[0], 1);
      if (closing == std::string_view::npos) throw Error("The quote is not closed in {}", text);
      end += closing + 1;
    } else {
      ++end;
    }
  }
  std::string word(text.substr(0, end));
  text.remove_prefix(end);
  return word;
}

}  // namespace

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    words.push_back(is_quote(text[0]) ? take_quoted_word(text) : take_plain_word(text));
  }
  return words;
}

std::string join_words(std::span<const std::string> words) {
  const bool plain = std::ranges::all_of(words, [](const std::string& word) {
    return starts_option(word) && std::ranges::none_of(word, [](char c) { return is_space(c) || is_quote(c); });
  });
  const std::string_view quote = plain ? "" : "'";
  std::string text;
  for (const std::string& word : words) {
    if (!text.empty()) text += ' ';
    text += quote;
    for (const char c : word) text.append(c == '\'' ? 2 : 1, c);
    text += quote;
  }
  return text;
}

}  // namespace jfrnative::options
