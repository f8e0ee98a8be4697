#include "capi/event.h"

#include <algorithm>

#include "capi/status.h"

namespace jfrnative::capi {
namespace {

const Slot* slot_named(const Type& layout, std::string_view name) {
  const auto slot = std::ranges::find(layout.slots, name, &Slot::name);
  return slot == layout.slots.end() ? nullptr : &*slot;
}

std::vector<std::string_view> names_for_encoder(std::span<const GivenField> fields) {
  std::vector<std::string_view> names(kImplicitFields.begin(), kImplicitFields.end());
  for (const GivenField& field : fields) names.emplace_back(field.name);
  return names;
}

bool fits(const GivenField& field, const Slot& slot) {
  const bool is_reference = slot.kind == Slot::Kind::kReference;
  switch (field.type) {
    case JFRNATIVE_BOOLEAN:
      return slot.type->name == "boolean";
    case JFRNATIVE_INT:
    case JFRNATIVE_LONG:
      return slot.kind <= Slot::Kind::kLong && slot.type->name != "boolean";
    case JFRNATIVE_DOUBLE:
      return slot.kind == Slot::Kind::kFloat || slot.kind == Slot::Kind::kDouble;
    case JFRNATIVE_STRING:
      return slot.kind == Slot::Kind::kString;
    case JFRNATIVE_CHOICE:
      return slot.kind == Slot::Kind::kString ||
             (is_reference && (slot.type->is_enumeration || slot.type->name == "jdk.types.Symbol"));
    default:
      return is_reference && slot.type->name == field.kind().pool;
  }
}

// `slot` is null if the JDK lacks the field.
Binding::Check check_for(Constants& constants, const GivenField& field, const Slot* slot) {
  Binding::Check check{field.kind().value_kind};
  if (field.type == JFRNATIVE_BOOLEAN || field.type == JFRNATIVE_CHOICE) {
    check.least = 0;
    check.most = field.type == JFRNATIVE_BOOLEAN ? 1 : std::ssize(field.choices) - 1;
  } else if (slot != nullptr && slot->kind < Slot::Kind::kLong) {
    // The layout does not tell whether a field is unsigned.
    const int bits = 8 << static_cast<int>(slot->kind);
    check.least = -(int64_t{1} << (bits - 1));
    check.most = (int64_t{1} << bits) - 1;
  }
  if (field.type == JFRNATIVE_INT) {
    check.least = std::max<int64_t>(check.least, INT32_MIN);
    check.most = std::min<int64_t>(check.most, INT32_MAX);
  }
  const bool is_pooled = slot != nullptr && slot->kind == Slot::Kind::kReference;
  for (const std::string& choice : field.choices) {
    check.choices.push_back(is_pooled ? Value(constants.intern_text(*slot->type, choice, Constants::Hold::kYes))
                                      : Value(choice));
  }
  return check;
}

}  // namespace

Binding::Binding(Recorder& recorder, const Type& layout, std::span<const GivenField> fields)
    : encoder(layout, names_for_encoder(fields)),
      has_duration(layout.has_duration),
      has_thread(layout.has_thread),
      has_stack(layout.has_stack) {
  for (const GivenField& field : fields) {
    const Slot* slot = slot_named(layout, field.name);
    if (slot == nullptr) {
      warn("{} has no field {} in this JDK, so its values are left out", layout.name, field.name);
    } else if (!fits(field, *slot)) {
      throw Misuse(JFRNATIVE_ERROR_TYPE, "the field {} of {} is a {}, which {} does not fit", field.name, layout.name,
                   slot->type->name, field.kind().name);
    }
    checks.push_back(check_for(recorder.constants(), field, slot));
  }
}

void Event::bind() {
  const std::lock_guard lock(mutex_);
  if (std::exchange(was_tried_, true)) return;
  const Type* layout = recorder.schema().find(type.name());
  if (layout == nullptr || slot_named(*layout, "startTime") == nullptr) {
    throw Misuse(JFRNATIVE_ERROR_NOT_FOUND, "this JDK has no event type {}", type.name());
  }
  // The settings of a type that Java writes never reach the natives.
  if (layout->id >= jdk::kReservedTypeIds) {
    throw Misuse(JFRNATIVE_ERROR_NOT_FOUND, "in this JDK, {} is written by Java and not by the VM", type.name());
  }
  owned_binding_ = std::make_unique<Binding>(recorder, *layout, fields);
  binding_.store(owned_binding_.get(), std::memory_order_release);
}

void Event::bind_or_warn() {
  try {
    bind();
  } catch (const Error& error) {
    warn("{}, so the VM's events of that type are not recorded", error.what());
  }
}

void Event::follow_settings() {
  recorder.event_types().watch(type.name(), [this](const EventSettings& settings) {
    bind_or_warn();
    enabled = settings.enabled && binding_.load() != nullptr;
  });
}

}  // namespace jfrnative::capi
