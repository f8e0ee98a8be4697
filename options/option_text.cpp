#include "options/option_text.h"

#include <algorithm>
#include <optional>

#include "options/text.h"

namespace jfrnative::options {
namespace {

constexpr std::string_view kBlanks = " \t\f\r\n";
constexpr std::string_view kLineEnds = "\r\n";
constexpr std::string_view kEscapeLetters = "nrtf";
constexpr std::string_view kEscaped = "\n\r\t\f";

class ArgumentFileScanner {
 public:
  explicit ArgumentFileScanner(std::string_view text) : text_(text) {}

  std::optional<Token> next() {
    skip_blanks();
    Token token{.begin = at_};
    // As in java, a comment swallows the unquoted characters that touch it, and what was quoted joins the next word.
    size_t safe_from_comment = 0;
    for (char quote = 0; at_ < text_.size();) {
      const char c = text_[at_];
      if (is_one_of(quote ? kLineEnds : kBlanks, c)) return finish(token);
      ++at_;
      if (quote ? c == quote : is_quote(c)) {
        quote = quote ? '\0' : c;
        safe_from_comment = token.word.size();
      } else if (quote && c == '\\') {
        if (!read_escape(token.word)) return std::nullopt;
      } else if (!quote && c == '#') {
        token.word.resize(safe_from_comment);
        at_ = std::min(text_.find_first_of(kLineEnds, at_), text_.size());
        skip_blanks();
        if (at_ == text_.size()) return std::nullopt;
        if (token.word.empty()) token.begin = at_;
      } else {
        token.word += c;
      }
    }
    return token.word.empty() ? std::nullopt : finish(token);
  }

 private:
  static bool is_one_of(std::string_view set, char c) { return set.contains(c); }

  std::optional<Token> finish(Token& token) const {
    token.end = at_;
    return std::move(token);
  }

  void skip_blanks() { at_ = std::min(text_.find_first_not_of(kBlanks, at_), text_.size()); }

  // False if the file ends here, in which case java drops the word.
  bool read_escape(std::string& word) {
    if (at_ == text_.size()) return false;
    const char c = text_[at_++];
    if (is_one_of(kLineEnds, c)) {
      skip_blanks();
      return at_ < text_.size();
    }
    word += is_one_of(kEscapeLetters, c) ? kEscaped[kEscapeLetters.find(c)] : c;
    return true;
  }

  std::string_view text_;
  size_t at_ = 0;
};

std::vector<Token> tokenize_argument_file(std::string_view text) {
  std::vector<Token> tokens;
  ArgumentFileScanner scanner(text);
  while (std::optional<Token> token = scanner.next()) tokens.push_back(std::move(*token));
  return tokens;
}

std::string quote_for_argument_file(std::string_view word) {
  std::string text = "\"";
  for (const char c : word) {
    const size_t escape = kEscaped.find(c);
    if (escape != std::string_view::npos || c == '"' || c == '\\') text += '\\';
    text += escape == std::string_view::npos ? c : kEscapeLetters[escape];
  }
  return text + '"';
}

std::vector<Token> tokenize_variable(std::string_view text) {
  std::vector<Token> tokens;
  for (size_t at = 0; at < text.size(); ++at) {
    if (is_space(text[at])) continue;
    Token token{.begin = at};
    for (char quote = 0; quote || (at < text.size() && !is_space(text[at])); ++at) {
      if (at == text.size()) return {};
      if (quote ? text[at] == quote : is_quote(text[at])) {
        quote = quote ? '\0' : text[at];
      } else {
        token.word += text[at];
      }
    }
    token.end = at;
    tokens.push_back(std::move(token));
  }
  return tokens;
}

std::string quote_for_variable(std::string_view word) {
  std::string text = "\"";
  for (const char c : word) text += c == '"' ? std::string_view(R"("'"'")") : std::string_view(&c, 1);
  return text + '"';
}

}  // namespace

const TextSyntax kArgumentFileSyntax{tokenize_argument_file, quote_for_argument_file};
const TextSyntax kVariableSyntax{tokenize_variable, quote_for_variable};

}  // namespace jfrnative::options
