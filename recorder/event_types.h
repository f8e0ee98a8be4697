#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "recorder/schema.h"

namespace jfrnative {

// What the running recordings, taken together, ask of an event type that the VM writes.
struct EventSettings {
  bool enabled = false;
  bool stack_trace = false;
  int64_t threshold_ticks = 0;
  int64_t cutoff_or_level = 0;
  int64_t sampling_period_nanos = 0;
  double samples_per_second = 0;  // given in place of a period
  // At most so many events in each period. Negative: no limit.
  int64_t throttle_events = -1;
  int64_t throttle_period_millis = -1;

  bool operator==(const EventSettings&) const = default;
};

// An event type that the VM writes, by name. It stays disabled where the running JDK has no such type.
class EventType {
 public:
  explicit EventType(std::string name) : name_(std::move(name)) {}

  const std::string& name() const { return name_; }
  // These take no lock. Only while something records is a type enabled, and then it has a layout.
  bool enabled() const { return enabled_.load(std::memory_order_acquire); }
  const std::atomic<bool>& enabled_flag() const { return enabled_; }
  bool wants_stack() const { return wants_stack_.load(std::memory_order_relaxed); }
  int64_t threshold_ticks() const { return threshold_ticks_.load(std::memory_order_relaxed); }
  const Type* layout() const { return layout_.load(std::memory_order_acquire); }

 private:
  friend class EventTypes;

  std::atomic<bool> enabled_ = false;
  std::atomic<bool> wants_stack_ = false;
  std::atomic<int64_t> threshold_ticks_ = 0;
  std::atomic<const Type*> layout_ = nullptr;
  std::string name_;
  EventSettings applied_;
  std::vector<std::function<void(const EventSettings&)>> listeners_;
};

// Joins the settings, which Java gives by type id, to the types, which we know by name. Thread-safe.
class EventTypes {
 public:
  explicit EventTypes(const Schema& schema) : schema_(schema) {}

  // The reference stays good.
  EventType& named(std::string_view name);
  // Null if the schema has no such type.
  EventType* with_id(uint64_t id);
  EventSettings settings(const EventType& type) const;
  // `listener` is called whenever the type's settings in effect change: on the Java thread that changes them, with
  // no lock of ours held, and before the type is enabled or after it is disabled.
  void watch(std::string_view name, const std::function<void(const EventSettings&)>& listener);

  // jdk.jfr makes these calls one at a time.
  void change(uint64_t id, const std::function<void(EventSettings&)>& edit);
  void set_recording(bool recording);
  void on_new_metadata();

 private:
  void apply(EventType& type);

  const Schema& schema_;
  mutable std::mutex mutex_;
  HashMap<std::string_view, std::unique_ptr<EventType>> types_;
  HashMap<uint64_t, EventSettings> settings_;
  bool recording_ = false;
};

}  // namespace jfrnative
