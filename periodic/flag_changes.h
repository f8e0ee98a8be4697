#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "periodic/sources.h"

namespace jfrnative::periodic {

// BooleanFlagChanged and its kin. The VM tells nobody of a change, so we compare the flags that can be set at run time
// with what they were. Thread-safe.
class FlagChanges {
 public:
  explicit FlagChanges(Sources& sources);

  void poll();

 private:
  struct Watched {
    Watched(const Flags::Flag& vm_flag, EventType& event_type);
    Value value() const { return seen.kind == Value::Kind::kText ? Value(text) : seen; }

    const Flags::Flag* flag;
    EventType* type;
    Value seen;
    std::string text;  // the VM frees a string that it replaces
  };

  void turn(Flags::Kind kind, EventType& type, bool on);
  void emit(const Watched& before, const Watched& now);

  Sources& sources_;
  std::mutex mutex_;
  std::vector<Watched> watched_;
};

}  // namespace jfrnative::periodic
