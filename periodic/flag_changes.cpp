#include "periodic/flag_changes.h"

namespace jfrnative::periodic {
namespace {

constexpr std::pair<Flags::Kind, std::string_view> kChangeTypes[] = {
    {Flags::Kind::kBoolean, "jdk.BooleanFlagChanged"},
    {Flags::Kind::kInt, "jdk.IntFlagChanged"},
    {Flags::Kind::kUnsignedInt, "jdk.UnsignedIntFlagChanged"},
    {Flags::Kind::kLong, "jdk.LongFlagChanged"},
    {Flags::Kind::kUnsignedLong, "jdk.UnsignedLongFlagChanged"},
    {Flags::Kind::kDouble, "jdk.DoubleFlagChanged"},
    {Flags::Kind::kString, "jdk.StringFlagChanged"},
};

bool is_same_value(const Value& a, const Value& b) {
  if (a.kind != b.kind) return false;
  if (a.kind == Value::Kind::kText) return a.text() == b.text();
  return a.kind == Value::Kind::kReal ? a.real == b.real : a.integer == b.integer;
}

}  // namespace

FlagChanges::Watched::Watched(const Flags::Flag& vm_flag, EventType& event_type)
    : flag(&vm_flag), type(&event_type), seen(vm_flag.value()), text(seen.size > 0 ? seen.text() : "") {}

FlagChanges::FlagChanges(Sources& sources) : sources_(sources) {
  if (sources.vm == nullptr) return;
  Recorder& recorder = sources.host.recorder();
  for (const auto& [kind, name] : kChangeTypes) {
    recorder.event_types().watch(name, [this, kind = kind, &type = recorder.event_type(name)](const auto& settings) {
      turn(kind, type, settings.enabled);
    });
  }
}

void FlagChanges::turn(Flags::Kind kind, EventType& type, bool on) {
  const std::lock_guard lock(mutex_);
  std::erase_if(watched_, [&](const Watched& watched) { return watched.type == &type; });
  if (!on) return;
  for (const Flags::Flag& flag : sources_.flags().all()) {
    if (flag.kind == kind && flag.is_manageable()) watched_.emplace_back(flag, type);
  }
}

void FlagChanges::poll() {
  const std::lock_guard lock(mutex_);
  for (Watched& before : watched_) {
    Watched now(*before.flag, *before.type);
    if (is_same_value(before.value(), now.value())) continue;
    emit(before, now);
    before = std::move(now);
  }
}

void FlagChanges::emit(const Watched& before, const Watched& now) {
  const std::string_view name = now.flag->name;
  const std::string old_text = sources_.redactor.flag(name, before.text);
  const std::string new_text = sources_.redactor.flag(name, now.text);
  sources_.host.recorder().emit(*now.type,
                                {{"name", name},
                                 {"oldValue", before.text.empty() ? before.value() : old_text},
                                 {"newValue", now.text.empty() ? now.value() : new_text},
                                 {"origin", now.flag->origin()}},
                                {.thread = 0});
}

}  // namespace jfrnative::periodic
