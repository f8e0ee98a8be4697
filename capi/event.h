#pragma once

#include <array>
#include <atomic>
#include <mutex>

#include "capi/fields.h"
#include "recorder/recorder.h"

namespace jfrnative::capi {

inline constexpr std::array<std::string_view, 4> kImplicitFields{"startTime", "duration", "eventThread", "stackTrace"};

// A VM's fields, matched with the running JDK's layout. It never changes.
struct Binding {
  struct Check {
    uint8_t value_kind;
    int64_t least = INT64_MIN;
    int64_t most = INT64_MAX;
    std::vector<Value> choices;  // keys that are held, or text
  };

  // Throws a Misuse if a field has the wrong type. `fields` must outlive it.
  Binding(Recorder& recorder, const Type& layout, std::span<const GivenField> fields);

  std::vector<Check> checks;
  Encoder encoder;  // takes kImplicitFields, then the VM's
  bool has_duration;
  bool has_thread;
  bool has_stack;
};

// What a jfrnative_event points to. `binding_` is stored with release, once, before `enabled` is first set.
class Event {
 public:
  Event(Recorder& home, std::string_view name, std::vector<GivenField> given)
      : recorder(home), type(home.event_types().named(name)), fields(std::move(given)) {}

  static const Event& of(const jfrnative_event* handle) { return *reinterpret_cast<const Event*>(handle); }
  const jfrnative_event* handle() const { return reinterpret_cast<const jfrnative_event*>(this); }

  // Null unless events are wanted now.
  const Binding* binding_if_enabled() const {
    return type.enabled() ? binding_.load(std::memory_order_acquire) : nullptr;
  }
  // Once the metadata is stored. Throws a Misuse the first time, if the JDK's type does not fit.
  void bind();
  void bind_or_warn();
  // From now on the event must not be destroyed.
  void follow_settings();

  std::atomic<bool> enabled = false;  // first, since jfrnative_is_enabled reads it
  Recorder& recorder;
  const EventType& type;
  const std::vector<GivenField> fields;

 private:
  std::mutex mutex_;
  bool was_tried_ = false;
  std::unique_ptr<const Binding> owned_binding_;
  std::atomic<const Binding*> binding_ = nullptr;
};

}  // namespace jfrnative::capi
