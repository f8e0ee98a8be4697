#include "hotspot/vm_structs.h"

#include <dlfcn.h>

#include <string>

namespace jfrnative::hotspot {
namespace {

bool is_named(const char* name, std::string_view wanted) {
  if (!name) return false;
  // Most names differ within two letters, which this finds sooner than strncmp.
  for (const char letter : wanted) {
    if (*name++ != letter) return false;
  }
  return *name == '\0';
}

}  // namespace

std::optional<VmStructs> VmStructs::find(JavaVM* vm) {
  Dl_info owner{};
  if (!dladdr(reinterpret_cast<const void*>(vm->functions->GetEnv), &owner)) return {};
  void* library = dlopen(owner.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (!library) return {};

  bool complete = true;
  auto exported = [&](const std::string& name) -> Address {
    const void* variable = dlsym(library, ("gHotSpotVM" + name).c_str());
    complete = complete && variable;
    return variable ? load(reinterpret_cast<Address>(variable)) : 0;
  };
  auto table = [&](const std::string& kind, const char* name_column) {
    Table result{exported(kind + "s"), exported(kind + "EntryArrayStride"), exported(kind + name_column)};
    complete = complete && result.first && result.stride;
    return result;
  };

  VmStructs structs;
  structs.fields_ = table("Struct", "EntryFieldNameOffset");
  structs.types_ = table("Type", "EntryTypeNameOffset");
  structs.ints_ = table("IntConstant", "EntryNameOffset");
  structs.longs_ = table("LongConstant", "EntryNameOffset");
  structs.field_owner_ = exported("StructEntryTypeNameOffset");
  structs.field_type_ = exported("StructEntryTypeStringOffset");
  structs.field_is_static_ = exported("StructEntryIsStaticOffset");
  structs.field_offset_ = exported("StructEntryOffsetOffset");
  structs.field_address_ = exported("StructEntryAddressOffset");
  structs.type_size_ = exported("TypeEntrySizeOffset");
  structs.int_value_ = exported("IntConstantEntryValueOffset");
  structs.long_value_ = exported("LongConstantEntryValueOffset");
  dlclose(library);
  return complete ? std::optional(structs) : std::nullopt;
}

Address VmStructs::Table::find(std::string_view wanted, Address from) const {
  for (Address entry = from ? from : first; const char* found = load<const char*>(entry + name); entry += stride) {
    if (is_named(found, wanted)) return entry;
  }
  return 0;
}

Address VmStructs::field_entry(std::string_view type, std::string_view field) const {
  Address entry = fields_.find(field);
  while (entry && !is_named(load<const char*>(entry + field_owner_), type)) {
    entry = fields_.find(field, entry + fields_.stride);
  }
  return entry;
}

std::optional<size_t> VmStructs::offset(std::string_view type, std::string_view field) const {
  const Address entry = field_entry(type, field);
  if (!entry || load<int32_t>(entry + field_is_static_)) return {};
  return load<uint64_t>(entry + field_offset_);
}

Address VmStructs::address(std::string_view type, std::string_view field) const {
  const Address entry = field_entry(type, field);
  return entry && load<int32_t>(entry + field_is_static_) ? load(entry + field_address_) : 0;
}

std::string_view VmStructs::type_of(std::string_view type, std::string_view field) const {
  const Address entry = field_entry(type, field);
  const char* name = entry ? load<const char*>(entry + field_type_) : nullptr;
  return name ? name : "";
}

std::optional<size_t> VmStructs::size(std::string_view type) const {
  const Address entry = types_.find(type);
  if (!entry) return {};
  return load<uint64_t>(entry + type_size_);
}

std::optional<int64_t> VmStructs::constant(std::string_view name) const {
  if (const Address entry = ints_.find(name)) return load<int32_t>(entry + int_value_);
  if (const Address entry = longs_.find(name)) return load<int64_t>(entry + long_value_);
  return {};
}

const void* VmStructs::flag(std::string_view name) const {
  const Address flags = address("JVMFlag", "flags");
  const auto stride = size("JVMFlag");
  const auto name_at = offset("JVMFlag", "_name");
  const auto value_at = offset("JVMFlag", "_addr");
  if (!flags || !stride || !name_at || !value_at) return nullptr;
  const Address entry = Table{load(flags), *stride, *name_at}.find(name);
  return entry ? load<const void*>(entry + *value_at) : nullptr;
}

}  // namespace jfrnative::hotspot
