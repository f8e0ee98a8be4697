#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jfrnative::periodic {

// '*' stands for any text and '?' for one byte. The case of ASCII letters is ignored.
bool matches_glob(std::string_view glob, std::string_view text);

// The value of redact-key or redact-argument.
struct Filters {
  // Takes "none", or globs and @FILEs separated by ';', after a '+' if the defaults are to stay.
  // Throws an Error that names `option` if a file cannot be read.
  static Filters parse(std::string_view option, const std::optional<std::string>& value);

  bool is_none() const { return !has_defaults && globs.empty(); }

  bool has_defaults = true;
  std::vector<std::string> globs;
};

}  // namespace jfrnative::periodic
