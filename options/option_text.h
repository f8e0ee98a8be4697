#pragma once

#include <string>
#include <string_view>
#include <vector>

// The two ways in which java reads options from text.
namespace jfrnative::options {

// A word, and where it is written, so that it can be replaced without touching the rest.
struct Token {
  std::string word;
  size_t begin = 0;
  size_t end = 0;
};

struct TextSyntax {
  std::vector<Token> (*tokenize)(std::string_view text);
  std::string (*quote)(std::string_view word);
};

// @argfiles: quotes, escapes and continued lines inside quotes, and comments.
extern const TextSyntax kArgumentFileSyntax;

// Environment variables and -XX:VMOptionsFile: quotes only. Text with an open quote has no tokens; java refuses it.
extern const TextSyntax kVariableSyntax;

}  // namespace jfrnative::options
