#include "recorder/event_types.h"

namespace jfrnative {

EventType& EventTypes::named(std::string_view name) {
  std::unique_lock lock(mutex_);
  if (const auto known = types_.find(name); known != types_.end()) return *known->second;
  auto owned = std::make_unique<EventType>(std::string(name));
  EventType& type = *owned;
  types_[type.name()] = std::move(owned);
  lock.unlock();
  apply(type);
  return type;
}

EventType* EventTypes::with_id(uint64_t id) {
  const Type* layout = schema_.find(id);
  return layout == nullptr ? nullptr : &named(layout->name);
}

EventSettings EventTypes::settings(const EventType& type) const {
  const std::lock_guard lock(mutex_);
  return type.applied_;
}

void EventTypes::watch(std::string_view name, const std::function<void(const EventSettings&)>& listener) {
  EventType& type = named(name);
  std::unique_lock lock(mutex_);
  type.listeners_.push_back(listener);
  const EventSettings settings = type.applied_;
  lock.unlock();
  if (settings.enabled) listener(settings);
}

void EventTypes::change(uint64_t id, const std::function<void(EventSettings&)>& edit) {
  {
    const std::lock_guard lock(mutex_);
    const EventSettings before = settings_[id];
    edit(settings_[id]);
    if (settings_[id] == before) return;
  }
  if (EventType* type = with_id(id)) apply(*type);
}

void EventTypes::set_recording(bool recording) {
  {
    const std::lock_guard lock(mutex_);
    recording_ = recording;
  }
  on_new_metadata();
}

void EventTypes::on_new_metadata() {
  std::vector<EventType*> all;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [name, type] : types_) all.push_back(type.get());
  }
  for (EventType* type : all) apply(*type);
}

void EventTypes::apply(EventType& type) {
  std::unique_lock lock(mutex_);
  if (type.layout() == nullptr) type.layout_ = schema_.find(type.name());
  if (type.layout() == nullptr) return;
  EventSettings next = settings_[type.layout()->id];
  next.enabled &= recording_;
  if (next == type.applied_) return;
  const bool was_enabled = std::exchange(type.applied_, next).enabled;
  type.wants_stack_ = next.stack_trace;
  type.threshold_ticks_ = next.threshold_ticks;
  if (!next.enabled) type.enabled_ = false;
  if (!next.enabled && !was_enabled) return;
  const auto listeners = type.listeners_;
  lock.unlock();
  for (const auto& listener : listeners) listener(next);
  lock.lock();
  type.enabled_ = type.applied_.enabled;
}

}  // namespace jfrnative
