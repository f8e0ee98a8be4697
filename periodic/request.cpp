#include "periodic/request.h"

namespace jfrnative::periodic {

void Request::emit(std::initializer_list<Field> fields, std::optional<Key> thread) {
  if (collected_ == nullptr) return write(fields, thread);
  for (Field& field : collected_->events.emplace_back(fields)) {
    if (field.value.kind == Value::Kind::kText) field.value = collected_->texts.emplace_back(field.value.text());
  }
}

void Request::repeat(void (*take)(Request&)) {
  const FixedEvents& fixed = fixed_.get([&] {
    FixedEvents collected;
    Request collecting(*this);
    collecting.collected_ = &collected;
    take(collecting);
    return collected;
  });
  for (const std::vector<Field>& fields : fixed.events) write(fields, {});
}

void Request::write(std::span<const Field> fields, std::optional<Key> thread) {
  sources.host.recorder().emit(type_, fields, {.start_ticks = ticks_, .thread = thread}, &scratch_);
}

}  // namespace jfrnative::periodic
