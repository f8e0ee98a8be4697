#pragma once

#include <functional>
#include <string>
#include <string_view>

// Finds secrets in text by its shape. Time grows no faster than the text.
namespace jfrnative::periodic {

constexpr std::string_view kRedacted = "[REDACTED]";

// Masks the password in scheme://user:password@host, and a lone user in an HTTP URL, which is a token as a rule.
std::string mask_url_passwords(std::string_view text);

enum class TextKind : bool {
  kShellWords,   // a value ends at a space outside quotes
  kOneArgument,  // a value that begins in the first word takes the rest
};

using IsSecret = std::function<bool(std::string_view name)>;

// Masks the value in NAME=value, -NAME value, "NAME":value and NAME: value. A NAME includes its dashes.
std::string mask_named_values(std::string_view text, TextKind kind, const IsSecret& is_secret);

// Whether `next` is the value of a secret option, as in "--password next".
bool is_secret_operand(std::string_view option, std::string_view next, const IsSecret& is_secret);

}  // namespace jfrnative::periodic
