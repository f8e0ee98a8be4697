#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

// Every built-in event type that we know how to fill. docs/events.md is made from this.
namespace jfrnative::periodic {

// What a VM must have for an event.
enum class Source : uint8_t { kJdk, kRecorder, kOs, kJava, kManagement, kJvmti, kHotSpot, kCommands, kCompiler };

struct SourceInfo {
  Source source;
  std::string_view name;
  std::string_view requirement;
};
std::span<const SourceInfo> event_sources();

class Request;

struct BuiltInEvent {
  std::string_view name;  // without "jdk."
  Source source;
  void (*take)(Request&) = nullptr;  // null unless jdk.jfr asks us for it
  std::string_view note;
};
std::span<const BuiltInEvent> built_in_events();

// For `jfrnative doctor`: the events that a VM lacks, by the source that it lacks.
struct Lack {
  SourceInfo source;
  std::vector<std::string_view> events;
};
std::vector<Lack> lacking_events(const std::function<bool(Source)>& vm_has);

}  // namespace jfrnative::periodic
