#include "periodic/secrets/masking.h"

#include <algorithm>
#include <optional>

#include "periodic/secrets/filters.h"
#include "periodic/text.h"

namespace jfrnative::periodic {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

struct Range {
  size_t begin;
  size_t end;
};

// `rest` follows the "://" of a URL.
std::optional<Range> password_in_url(std::string_view rest, bool is_http) {
  const std::string_view authority = rest.substr(0, rest.find_first_of("/?#"));
  const size_t colon = authority.find(':');
  size_t at = authority.rfind('@');
  if (at == kNowhere) {
    // People leave a '/' in a password unescaped. What follows the colon is then no port.
    if (colon == kNowhere || authority.starts_with('[')) return std::nullopt;
    if (authority.find_first_not_of("0123456789", colon + 1) == kNowhere) return std::nullopt;
    at = rest.rfind('@');
    if (at == kNowhere) return std::nullopt;
  }
  if (colon < at) return Range{colon + 1, at};
  return is_http ? std::optional(Range{0, at}) : std::nullopt;
}

bool is_name_character(char c) {
  const char lower = lower_case(c);
  return (lower >= 'a' && lower <= 'z') || (c >= '0' && c <= '9') || (c & 0x80) != 0 ||
         std::string_view("_.-[]").find(c) != kNowhere;
}

// Goes through a text once, keeping track of quotes.
class ValueMasker {
 public:
  ValueMasker(std::string_view text, TextKind kind, const IsSecret& is_secret)
      : text_(text), is_secret_(is_secret), first_word_end_(kind == TextKind::kOneArgument ? text.find(' ') : 0) {}

  std::string run() {
    std::string masked;
    size_t copied = 0;
    while (at_ < text_.size()) {
      const size_t name_begin = at_;
      while (at_ < text_.size() && is_name_character(text_[at_])) at_++;
      if (at_ == name_begin) {
        step();
      } else if (const std::optional<Separator> separator = secret_separator(name_begin)) {
        while (at_ < separator->end) step();
        masked.append(text_.substr(copied, at_ - copied)).append(kRedacted);
        pass_value(separator->value_ends);
        copied = at_;
      }
    }
    return masked.append(text_.substr(copied));
  }

 private:
  struct Separator {
    size_t end;
    std::string_view value_ends;  // outside quotes
  };

  size_t after_blanks(size_t from) const { return std::min(text_.find_first_not_of(" \t", from), text_.size()); }

  std::optional<Separator> secret_separator(size_t name_begin) const {
    const std::string_view name = text_.substr(name_begin, at_ - name_begin);
    const std::string_view rest = text_.substr(at_);
    const size_t next = after_blanks(rest.starts_with('"') || rest.starts_with('\'') ? at_ + 1 : at_);
    const std::string_view following = text_.substr(next);

    std::optional<Separator> separator;
    if (rest.starts_with('=')) {
      const bool in_query = name_begin > 0 && (text_[name_begin - 1] == '?' || text_[name_begin - 1] == '&');
      separator = {at_ + 1, in_query ? "& \t\r\n" : at_ < first_word_end_ ? "" : kSpaces};
    } else if (following.starts_with('=')) {
      separator = {after_blanks(next + 1), kSpaces};
    } else if (following.starts_with(':') && next > at_) {
      separator = {after_blanks(next + 1), ",}\n"};
    } else if (rest.starts_with(": ")) {
      separator = {after_blanks(at_ + 1), "\n"};
    } else if (next > at_ && !following.empty() && is_secret_operand(name, following, is_secret_)) {
      return Separator{next, kSpaces};
    }
    return separator && is_secret_(name) ? separator : std::nullopt;
  }

  void pass_value(std::string_view ends) {
    while (at_ < text_.size() && (quote_ != 0 || ends.find(text_[at_]) == kNowhere)) {
      if (text_[at_] == '\\' && at_ + 1 < text_.size()) {
        at_ += 2;
      } else {
        step();
      }
    }
  }

  void step() {
    const char c = text_[at_++];
    if (c == quote_) {
      quote_ = 0;
    } else if (quote_ == 0 && (c == '"' || c == '\'')) {
      quote_ = c;
    }
  }

  std::string_view text_;
  const IsSecret& is_secret_;
  size_t first_word_end_;
  size_t at_ = 0;
  char quote_ = 0;
};

}  // namespace

std::string mask_url_passwords(std::string_view text) {
  constexpr std::string_view kMark = "://";
  std::string masked;
  size_t copied = 0;
  for (size_t mark = text.find(kMark); mark != kNowhere;) {
    const size_t start = mark + kMark.size();
    const bool is_http =
        matches_glob("*http*", text.substr(mark - std::min<size_t>(mark, 5), std::min<size_t>(mark, 5)));
    mark = text.find(kMark, start);
    const std::string_view rest = text.substr(start, mark - start);
    if (const auto password = password_in_url(rest.substr(0, rest.find_first_of(kSpaces)), is_http)) {
      masked.append(text.substr(copied, start + password->begin - copied)).append(kRedacted);
      copied = start + password->end;
    }
  }
  return masked.append(text.substr(copied));
}

std::string mask_named_values(std::string_view text, TextKind kind, const IsSecret& is_secret) {
  return ValueMasker(text, kind, is_secret).run();
}

bool is_secret_operand(std::string_view option, std::string_view next, const IsSecret& is_secret) {
  const bool takes_operand = option.starts_with('-') && !option.starts_with("-D") && !option.starts_with("-X") &&
                             std::all_of(option.begin(), option.end(), is_name_character);
  return takes_operand && !next.starts_with("--") && is_secret(option);
}

}  // namespace jfrnative::periodic
