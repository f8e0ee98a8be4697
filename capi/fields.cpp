#include "capi/fields.h"

#include <algorithm>

#include "capi/event.h"
#include "capi/status.h"

namespace jfrnative::capi {
namespace {

constexpr size_t kMostChoices = 4096;
constexpr uint32_t kKnownFlags =
    JFRNATIVE_HAS_DURATION | JFRNATIVE_HAS_THREAD | JFRNATIVE_HAS_STACK | JFRNATIVE_OFF_BY_DEFAULT;

// In the order of jfrnative_field_type.
constexpr std::array<FieldKind, 10> kFieldKinds{{
    {"JFRNATIVE_BOOLEAN", JFRNATIVE_VALUE_INTEGER, "boolean"},
    {"JFRNATIVE_INT", JFRNATIVE_VALUE_INTEGER, "int"},
    {"JFRNATIVE_LONG", JFRNATIVE_VALUE_INTEGER, "long"},
    {"JFRNATIVE_DOUBLE", JFRNATIVE_VALUE_REAL, "double"},
    {"JFRNATIVE_STRING", JFRNATIVE_VALUE_TEXT, "java.lang.String"},
    {"JFRNATIVE_CHOICE", JFRNATIVE_VALUE_INTEGER, "java.lang.String"},
    {"JFRNATIVE_CLASS", JFRNATIVE_VALUE_OBJECT, "java.lang.Class", "java.lang.Class"},
    {"JFRNATIVE_THREAD", JFRNATIVE_VALUE_OBJECT, "java.lang.Thread", "java.lang.Thread"},
    {"JFRNATIVE_CLASS_LOADER", JFRNATIVE_VALUE_OBJECT, nullptr, "jdk.types.ClassLoader"},
    {"JFRNATIVE_METHOD", JFRNATIVE_VALUE_METHOD, nullptr, "jdk.types.Method"},
}};

// In the order of jfrnative_unit.
constexpr std::array<jdk::VmEventType::Annotation, 6> kUnits{{
    {},
    {"jdk/jfr/DataAmount", "BYTES"},
    {"jdk/jfr/Timespan", "NANOSECONDS"},
    {"jdk/jfr/Percentage"},
    {"jdk/jfr/MemoryAddress"},
    {"jdk/jfr/Frequency"},
}};

std::string bounded_text(const char* text, std::string_view what) {
  const size_t size = strnlen(required(text, what), JFRNATIVE_MAX_NAME);
  if (size == JFRNATIVE_MAX_NAME) throw Misuse(JFRNATIVE_ERROR_TOO_LARGE, "{} has over {} bytes", what, size - 1);
  return {text, size};
}

std::optional<std::string> optional_bounded_text(const char* text, std::string_view what) {
  return text == nullptr ? std::nullopt : std::optional(bounded_text(text, what));
}

std::vector<std::string> parts_of(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) c == separator ? void(parts.emplace_back()) : parts.back().push_back(c);
  return parts;
}

// Readers refuse a whole file for one name that Java could not have.
void check_identifier(std::string_view word, std::string_view whole_name) {
  constexpr std::string_view kKeywords =
      " _ abstract assert boolean break byte case catch char class const continue default do double else enum extends"
      " false final finally float for goto if implements import instanceof int interface long native new null package"
      " private protected public return short static strictfp super switch synchronized this throw throws transient"
      " true try void volatile while ";
  constexpr std::string_view kDigits = "0123456789";
  const auto is_allowed = [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || kDigits.contains(c);
  };
  if (word.empty() || kDigits.contains(word[0]) || !std::ranges::all_of(word, is_allowed) ||
      kKeywords.contains(fmt::format(" {} ", word))) {
    throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "the name '{}' is not made of Java identifiers in ASCII", whole_name);
  }
}

GivenField read_field(const jfrnative_field& given) {
  std::string name = bounded_text(given.name, "a field's name");
  if (given.type < 1 || given.type > std::ssize(kFieldKinds)) {
    throw Misuse(JFRNATIVE_ERROR_TYPE, "the field {} has the unknown type {}", name, given.type);
  }
  if (std::ranges::count(kImplicitFields, name) != 0) {
    throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "the field {} is the recorder's to fill", name);
  }
  GivenField field{std::move(name), static_cast<jfrnative_field_type>(given.type)};
  if (field.type != JFRNATIVE_CHOICE) return field;
  for (const auto* choice = required(given.choices, "the list of choices for " + field.name); *choice; choice++) {
    if (field.choices.size() == kMostChoices) {
      throw Misuse(JFRNATIVE_ERROR_TOO_LARGE, "the field {} has over {} choices", field.name, kMostChoices);
    }
    field.choices.push_back(bounded_text(*choice, "a choice"));
  }
  return field;
}

jdk::VmEventType::Field declare_field(const jfrnative_field& given, const GivenField& field) {
  check_identifier(field.name, field.name);
  if (field.kind().java_type == nullptr) {
    throw Misuse(JFRNATIVE_ERROR_TYPE, "the field {} is a {}, which only built-in events have", field.name,
                 field.kind().name);
  }
  const bool is_number = field.type == JFRNATIVE_INT || field.type == JFRNATIVE_LONG || field.type == JFRNATIVE_DOUBLE;
  if (given.unit < 0 || given.unit >= (is_number ? std::ssize(kUnits) : 1)) {
    throw Misuse(JFRNATIVE_ERROR_TYPE, "the field {} cannot have the unit {}", field.name, given.unit);
  }
  return {field.name, field.kind().java_type, optional_bounded_text(given.label, "a label"), kUnits[given.unit]};
}

}  // namespace

const FieldKind& GivenField::kind() const {
  return kFieldKinds[type - 1];
}

std::vector<GivenField> read_fields(const jfrnative_field* fields, size_t count) {
  if (count > JFRNATIVE_MAX_FIELDS) {
    throw Misuse(JFRNATIVE_ERROR_TOO_LARGE, "an event has at most {} fields, not {}", JFRNATIVE_MAX_FIELDS, count);
  }
  std::vector<GivenField> result;
  for (size_t i = 0; i < count; i++) {
    GivenField field = read_field(required(fields, "fields")[i]);
    if (std::ranges::count(result, field.name, &GivenField::name) != 0) {
      throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "the field {} is given twice", field.name);
    }
    result.push_back(std::move(field));
  }
  return result;
}

jdk::VmEventType read_declaration(const jfrnative_event_info& info, std::span<const GivenField> fields) {
  jdk::VmEventType type{.name = bounded_text(info.name, "the event's name"),
                        .label = optional_bounded_text(info.label, "the label"),
                        .description = optional_bounded_text(info.description, "the description"),
                        .has_duration = (info.flags & JFRNATIVE_HAS_DURATION) != 0,
                        .has_thread = (info.flags & JFRNATIVE_HAS_THREAD) != 0,
                        .has_stack = (info.flags & JFRNATIVE_HAS_STACK) != 0,
                        .is_enabled = (info.flags & JFRNATIVE_OFF_BY_DEFAULT) == 0,
                        .threshold_nanos = info.threshold_nanos};
  const std::vector<std::string> words = parts_of(type.name, '.');
  for (const std::string& word : words) check_identifier(word, type.name);
  if (words.size() < 2 || words[0] == "jdk" || words[0] == "java") {
    throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "the name {} needs a prefix of the VM's own, as in myvm.Event", type.name);
  }
  if ((info.flags & ~kKnownFlags) != 0) throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "{} has unknown flags", type.name);
  if (type.threshold_nanos < 0 || (type.threshold_nanos > 0 && !type.has_duration)) {
    throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "the threshold of {} is negative, or lacks JFRNATIVE_HAS_DURATION",
                 type.name);
  }
  if (info.category != nullptr) type.category = parts_of(bounded_text(info.category, "the category"), '/');
  for (size_t i = 0; i < fields.size(); i++) type.fields.push_back(declare_field(info.fields[i], fields[i]));
  return type;
}

}  // namespace jfrnative::capi
