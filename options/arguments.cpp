#include "options/arguments.h"

#include <algorithm>
#include <charconv>
#include <span>

#include "options/text.h"
#include "support/error.h"

namespace jfrnative::options {
namespace {

struct Unit {
  std::string_view name;
  int64_t factor;
};
constexpr Unit kSizeUnits[] = {{"", 1},        {"b", 1},        {"k", 1 << 10}, {"kb", 1 << 10},
                               {"m", 1 << 20}, {"mb", 1 << 20}, {"g", 1 << 30}, {"gb", 1 << 30}};
constexpr int64_t kSecond = 1'000'000'000;
constexpr Unit kTimeUnits[] = {{"ns", 1},           {"us", 1000},          {"ms", 1'000'000},     {"s", kSecond},
                               {"m", 60 * kSecond}, {"h", 3600 * kSecond}, {"d", 86400 * kSecond}};

struct Quantity {
  int64_t number = 0;
  std::string unit;

  // None for an unknown unit, or a product that does not fit.
  std::optional<int64_t> scaled(std::span<const Unit> units) const {
    const auto found = std::ranges::find(units, unit, &Unit::name);
    int64_t product = 0;
    if (found == units.end() || __builtin_mul_overflow(number, found->factor, &product)) return std::nullopt;
    return product;
  }
};

std::optional<Quantity> read_quantity(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc()) return std::nullopt;
  return Quantity{number, to_lower(trim(text.substr(end - text.data())))};
}

[[noreturn]] void reject_value(const Argument& argument, std::string_view phrase, std::string_view expected) {
  throw Error("{}. '{}' takes {}, not '{}'.", phrase, argument.key, expected, argument.value.value_or(""));
}

// Takes a key or a value, and leaves `text` at the character that ended it.
std::string take_item(std::string_view& text, char delimiter, char other_end) {
  const auto ends_item = [&](char c) { return c == delimiter || c == other_end; };
  const auto skip_spaces = [&] {
    while (!text.empty() && is_space(text[0]) && !ends_item(text[0])) text.remove_prefix(1);
  };
  skip_spaces();
  if (text.empty() || !is_quote(text[0])) {
    const std::string_view item(text.begin(), std::ranges::find_if(text, ends_item));
    text.remove_prefix(item.size());
    return std::string(trim(item));
  }
  const size_t closing = text.find(text[0], 1);
  if (closing == std::string_view::npos) throw Error("The quote is not closed in {}", text);
  const std::string_view quoted = text.substr(0, closing + 1);
  text.remove_prefix(quoted.size());
  skip_spaces();
  if (!text.empty() && !ends_item(text[0])) throw Error("'{}' must follow {}", delimiter, quoted);
  return std::string(quoted.substr(1, closing - 1));
}

}  // namespace

std::vector<Argument> parse_arguments(std::string_view text, char delimiter) {
  std::vector<Argument> arguments;
  for (text = trim(text); !text.empty(); text.remove_prefix(std::min<size_t>(1, text.size()))) {
    Argument argument{take_item(text, delimiter, '=')};
    if (text.starts_with('=')) {
      text.remove_prefix(1);
      argument.value = take_item(text, delimiter, delimiter);
    }
    if (!argument.key.empty() || argument.value) arguments.push_back(std::move(argument));
  }
  return arguments;
}

const std::string& Argument::as_text() const {
  if (!value || value->empty()) throw Error("'{}' needs a value.", key);
  return *value;
}

bool Argument::as_boolean() const {
  const std::string text = to_lower(value.value_or(""));
  if (text.empty() || text == "true") return true;
  if (text == "false") return false;
  throw Error("Boolean parsing error in command argument '{}'. Could not parse: {}. Use true or false.", key, *value);
}

int64_t Argument::as_integer() const {
  const std::string text = value.value_or("");
  const std::optional<Quantity> quantity = read_quantity(text);
  if (quantity && quantity->unit.empty()) return quantity->number;
  throw Error("Integer parsing error in command argument '{}'. Could not parse: {}.", key, text);
}

int64_t Argument::as_memory_size() const {
  std::string_view problem = "invalid value";
  if (!value) {
    problem = "syntax error, value is null";
  } else if (trim(*value).starts_with('-')) {
    problem = "negative values not allowed";
  } else if (const std::optional<Quantity> quantity = read_quantity(*value)) {
    if (const std::optional<int64_t> size = quantity->scaled(kSizeUnits)) return *size;
  }
  reject_value(*this, fmt::format("Parsing error memory size value: {}", problem), "a size such as 512k, 10m or 1g");
}

std::chrono::nanoseconds Argument::as_time_span() const {
  std::string_view problem = value ? "syntax error" : "syntax error, value is null";
  if (const std::optional<Quantity> quantity = read_quantity(value.value_or(""))) {
    if (quantity->number == 0 && quantity->unit.empty()) return {};
    if (const std::optional<int64_t> span = quantity->scaled(kTimeUnits)) return std::chrono::nanoseconds(*span);
    const bool has_known_unit = Quantity{0, quantity->unit}.scaled(kTimeUnits).has_value();
    problem = quantity->unit.empty() ? "unit required" : has_known_unit ? "out of range" : "illegal unit";
  }
  reject_value(*this, fmt::format("Integer parsing error nanotime value: {}", problem),
               "a time such as 20ms, 30s or 2h");
}

}  // namespace jfrnative::options
