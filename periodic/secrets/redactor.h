#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "periodic/secrets/filters.h"
#include "periodic/secrets/masking.h"

namespace jfrnative::periodic {

// Keeps secrets out of events, as redact-key and redact-argument direct. It never changes, so any thread may use it.
class Redactor {
 public:
  // Throws an Error if a file of filters cannot be read.
  Redactor(const std::optional<std::string>& redact_key, const std::optional<std::string>& redact_argument);

  // The value of an environment variable or a property.
  std::string value(std::string_view key, std::string_view value) const;
  // The value of a -XX flag.
  std::string flag(std::string_view name, std::string_view text) const;
  // The arguments, joined by spaces.
  std::string command_line(std::span<const std::string_view> arguments) const;
  // For arguments that were joined without quotes. As a secret may have held spaces, it takes the words that follow it,
  // up to the next option.
  std::string joined_command_line(std::string_view line) const;

 private:
  bool is_secret_key(std::string_view key) const;
  bool is_secret_name(std::string_view name) const;
  IsSecret secret_names() const;
  std::vector<bool> match_argument_filters(std::span<const std::string_view> arguments) const;
  std::string mask_filtered_words(std::string_view text) const;
  std::string mask_argument(std::string_view argument) const;
  std::vector<std::string> mask_arguments(std::span<const std::string_view> arguments) const;

  Filters keys_;
  Filters arguments_;
};

}  // namespace jfrnative::periodic
