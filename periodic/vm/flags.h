#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "hotspot/vm_structs.h"
#include "recorder/value.h"
#include "support/hash_map.h"

namespace jfrnative::periodic {

// HotSpot's -XX flags. Their values are read anew each time, since some can be set while the VM runs.
class Flags {
 public:
  // One for each flag event.
  enum class Kind : uint8_t { kBoolean, kInt, kUnsignedInt, kLong, kUnsignedLong, kDouble, kString, kOther };

  struct Flag {
    std::string_view name;
    Kind kind;
    hotspot::Address value_at;
    hotspot::Address attributes_at;

    Value value() const;
    // In the words of the FlagValueOrigin type.
    std::string_view origin() const;
    // Whether it can be set while the VM runs.
    bool is_manageable() const;
    // Diagnostic and experimental flags are shown only once they are unlocked.
    bool is_locked = false;
  };

  // Empty if the VM does not describe its flags as we know them.
  explicit Flags(const hotspot::VmStructs& vm);

  const std::vector<Flag>& all() const { return flags_; }
  // Null, or the missing value, if this VM has no such flag.
  const Flag* find(std::string_view name) const;
  Value value(std::string_view name) const;
  bool is_on(std::string_view name) const { return value(name).integer != 0; }
  // Missing while the flag has its default.
  Value value_if_set(std::string_view name) const;

 private:
  std::vector<Flag> flags_;
  HashMap<std::string_view, size_t> by_name_;
};

}  // namespace jfrnative::periodic
