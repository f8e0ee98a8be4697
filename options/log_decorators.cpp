#include "options/log_decorators.h"

#include <fmt/core.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <bitset>
#include <ctime>

#include "options/text.h"

namespace jfrnative::options {
namespace {

template <typename Clock>
int64_t nanos_now() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

int64_t millis_now() {
  return nanos_now<std::chrono::system_clock>() / 1'000'000;
}

std::string format_time(time_t seconds, tm* (*break_down)(const time_t*, tm*), const char* format) {
  tm fields{};
  char text[64];
  break_down(&seconds, &fields);
  return {text, strftime(text, sizeof text, format, &fields)};
}

std::string iso_time(tm* (*break_down)(const time_t*, tm*)) {
  const int64_t millis = millis_now();
  return format_time(millis / 1000, break_down, fmt::format("%Y-%m-%dT%H:%M:%S.{:03}%z", millis % 1000).c_str());
}

std::string tags_with_commas(const LogContext& context) {
  return join(split(context.tags, '+'), ',');
}

struct Decorator {
  std::string_view name;
  std::string_view short_name;
  std::string (*text)(const LogContext&);
};
constexpr Decorator kDecorators[] = {
    {"time", "t", [](auto&) { return iso_time(localtime_r); }},
    {"utctime", "utc", [](auto&) { return iso_time(gmtime_r); }},
    {"uptime", "u", [](auto& at) { return fmt::format("{:.3f}s", std::chrono::duration<double>(at.uptime).count()); }},
    {"timemillis", "tm", [](auto&) { return fmt::format("{}ms", millis_now()); }},
    {"uptimemillis", "um", [](auto& at) { return fmt::format("{}ms", at.uptime.count() / 1'000'000); }},
    {"timenanos", "tn", [](auto&) { return fmt::format("{}ns", nanos_now<std::chrono::steady_clock>()); }},
    {"uptimenanos", "un", [](auto& at) { return fmt::format("{}ns", at.uptime.count()); }},
    {"hostname", "hn", [](auto&) { return host_name(); }},
    {"pid", "p", [](auto&) { return std::to_string(getpid()); }},
    {"tid", "ti", [](auto&) { return std::to_string(syscall(SYS_gettid)); }},
    {"level", "l", [](auto& at) { return std::string(name_of(at.level)); }},
    {"tags", "tg", tags_with_commas},
};

}  // namespace

std::vector<std::string> parse_decorators(std::string_view text) {
  if (to_lower(text) == "none") return {};
  std::vector<std::string_view> names;
  for (const Decorator& decorator : kDecorators) names.insert(names.end(), {decorator.name, decorator.short_name});
  std::bitset<std::size(kDecorators)> chosen;
  for (const std::string_view name : split(text.empty() ? "uptime,level,tags" : text, ',')) {
    chosen.set(find_name(name, names, "log decorator") / 2);
  }
  std::vector<std::string> decorators;
  for (size_t index = 0; index < chosen.size(); ++index) {
    if (chosen[index]) decorators.emplace_back(kDecorators[index].name);
  }
  return decorators;
}

std::string decoration(std::string_view decorator, const LogContext& context) {
  const auto* found = std::ranges::find(kDecorators, decorator, &Decorator::name);
  return found == std::end(kDecorators) ? std::string() : found->text(context);
}

std::string local_time(const char* format) {
  return format_time(millis_now() / 1000, localtime_r, format);
}

std::string host_name() {
  utsname names{};
  uname(&names);
  return names.nodename;
}

}  // namespace jfrnative::options
