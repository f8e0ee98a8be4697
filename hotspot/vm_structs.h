#pragma once

#include <jni.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

namespace jfrnative::hotspot {

using Address = uintptr_t;

template <typename T = Address>
inline T load(Address address) {
  T value;
  std::memcpy(static_cast<void*>(&value), reinterpret_cast<const void*>(address), sizeof value);
  return value;
}

// The tables in which HotSpot describes its own data structures to debuggers. Every look-up is a linear search of a
// few microseconds, so callers keep the answers.
class VmStructs {
 public:
  // Empty on a VM that is not HotSpot. Works from Agent_OnLoad onwards.
  static std::optional<VmStructs> find(JavaVM* vm);

  // A field is listed under the type that declares it, not under those that inherit it.
  std::optional<size_t> offset(std::string_view type, std::string_view field) const;
  // The address of a static field, or 0.
  Address address(std::string_view type, std::string_view field) const;
  // The field's C++ type as the VM spells it, or empty.
  std::string_view type_of(std::string_view type, std::string_view field) const;
  std::optional<size_t> size(std::string_view type) const;
  std::optional<int64_t> constant(std::string_view name) const;

  // Where the value of a -XX flag is, or null if this build has no such flag.
  const void* flag(std::string_view name) const;
  bool flag_is_on(std::string_view name) const {
    const void* value = flag(name);
    return value != nullptr && *static_cast<const bool*>(value);
  }

 private:
  struct Table {
    Address first, stride, name;
    // The first entry with this name at or after `from`, or 0.
    Address find(std::string_view wanted, Address from = 0) const;
  };

  VmStructs() = default;
  Address field_entry(std::string_view type, std::string_view field) const;

  Table fields_{}, types_{}, ints_{}, longs_{};
  Address field_owner_{}, field_type_{}, field_is_static_{}, field_offset_{}, field_address_{};
  Address type_size_{}, int_value_{}, long_value_{};
};

}  // namespace jfrnative::hotspot
