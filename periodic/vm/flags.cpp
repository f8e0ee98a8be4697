#include "periodic/vm/flags.h"

#include <algorithm>
#include <array>

namespace jfrnative::periodic {
namespace {

using hotspot::load;

constexpr uint32_t kOriginMask = 0xF;
constexpr uint32_t kManageable = 1 << 5;
constexpr uint32_t kDiagnostic = 1 << 6;
constexpr uint32_t kExperimental = 1 << 7;

// In the order in which the VM numbers them. Before JDK 16 it spells them out.
constexpr std::array<std::pair<std::string_view, Flags::Kind>, 10> kFlagTypes = {{
    {"bool", Flags::Kind::kBoolean},
    {"int", Flags::Kind::kInt},
    {"uint", Flags::Kind::kUnsignedInt},
    {"intx", Flags::Kind::kLong},
    {"uintx", Flags::Kind::kUnsignedLong},
    {"uint64_t", Flags::Kind::kUnsignedLong},
    {"size_t", Flags::Kind::kUnsignedLong},
    {"double", Flags::Kind::kDouble},
    {"ccstr", Flags::Kind::kString},
    {"ccstrlist", Flags::Kind::kString},
}};

Flags::Kind kind_of_flag(hotspot::Address type_at, bool is_numbered) {
  for (uint32_t number = 0; number < kFlagTypes.size(); number++) {
    const auto& [name, kind] = kFlagTypes[number];
    if (is_numbered ? load<uint32_t>(type_at) == number : load<const char*>(type_at) == name) return kind;
  }
  return Flags::Kind::kOther;
}

}  // namespace

Value Flags::Flag::value() const {
  switch (kind) {
    case Kind::kBoolean:
      return load<bool>(value_at);
    case Kind::kInt:
      return load<int32_t>(value_at);
    case Kind::kUnsignedInt:
      return load<uint32_t>(value_at);
    case Kind::kLong:
    case Kind::kUnsignedLong:
      return load<int64_t>(value_at);
    case Kind::kDouble:
      return load<double>(value_at);
    case Kind::kString:
      return load<const char*>(value_at);
    case Kind::kOther:
      break;
  }
  return {};
}

std::string_view Flags::Flag::origin() const {
  static constexpr std::array<std::string_view, kOriginMask + 1> kOrigins = {
      "Default",          "Command line", "Environment variable", "Config file", "Management", "Ergonomic",
      "Attach on demand", "Internal",     "JImage resource"};
  return kOrigins[load<uint32_t>(attributes_at) & kOriginMask];
}

bool Flags::Flag::is_manageable() const {
  return (load<uint32_t>(attributes_at) & kManageable) != 0;
}

Flags::Flags(const hotspot::VmStructs& vm) {
  const hotspot::Address table = vm.address("JVMFlag", "flags");
  const auto stride = vm.size("JVMFlag");
  const auto name = vm.offset("JVMFlag", "_name");
  const auto type = vm.offset("JVMFlag", "_type");
  const auto value = vm.offset("JVMFlag", "_addr");
  const auto attributes = vm.offset("JVMFlag", "_flags");
  if (table == 0 || !stride || !name || !type || !value || !attributes) return;

  const bool is_numbered = vm.type_of("JVMFlag", "_type") == "int";
  for (hotspot::Address entry = load(table); load(entry + *name) != 0; entry += *stride) {
    if (load(entry + *value) == 0) continue;
    flags_.push_back({load<const char*>(entry + *name), kind_of_flag(entry + *type, is_numbered), load(entry + *value),
                      entry + *attributes});
  }
  by_name_.reserve(flags_.size());
  for (size_t i = 0; i < flags_.size(); i++) by_name_[flags_[i].name] = i;

  const uint32_t locked = (is_on("UnlockDiagnosticVMOptions") ? 0 : kDiagnostic) |
                          (is_on("UnlockExperimentalVMOptions") ? 0 : kExperimental);
  for (Flag& flag : flags_) {
    flag.is_locked = (load<uint32_t>(flag.attributes_at) & locked) != 0;
  }
}

const Flags::Flag* Flags::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &flags_[found->second];
}

Value Flags::value(std::string_view name) const {
  const Flag* flag = find(name);
  return flag != nullptr ? flag->value() : Value();
}

Value Flags::value_if_set(std::string_view name) const {
  const Flag* flag = find(name);
  return flag != nullptr && flag->origin() != "Default" ? flag->value() : Value();
}

}  // namespace jfrnative::periodic
