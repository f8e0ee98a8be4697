#pragma once

#include <deque>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "periodic/sources.h"

namespace jfrnative::periodic {

// The fields of events that are the same in every chunk, with the text that they refer to.
struct FixedEvents {
  std::vector<std::vector<Field>> events;
  std::deque<std::string> texts;
};

// jdk.jfr's request for the events of one type. It lasts within an IdScope and a frame of local references.
class Request {
 public:
  Request(jdk::Java calling_thread, Sources& all_sources, EventType& type, int64_t ticks, Kept<FixedEvents>& fixed)
      : java(calling_thread), sources(all_sources), type_(type), ticks_(ticks), fixed_(fixed) {}

  // Names are literals. `thread` is the event's thread, if not the calling one.
  void emit(std::initializer_list<Field> fields, std::optional<Key> thread = {});
  // Calls `take` the first time only, and writes what it emitted then. Keys among that must be held.
  void repeat(void (*take)(Request&));

  // For events whose source is management, or the commands.
  const Management& management() const { return *sources.management(java); }
  std::optional<int64_t> read(const Management::Counter& counter, Key thread = 0) const {
    return management().read(java, counter, static_cast<jlong>(thread));
  }
  std::string run_command(std::string_view command) const { return management().run_command(java, command); }

  const jdk::Java java;
  Sources& sources;

 private:
  void write(std::span<const Field> fields, std::optional<Key> thread);

  EventType& type_;
  int64_t ticks_;
  Kept<FixedEvents>& fixed_;
  FixedEvents* collected_ = nullptr;
  EmitScratch scratch_;
};

template <void (*take)(Request&)>
void once(Request& request) {
  request.repeat(take);
}

}  // namespace jfrnative::periodic
