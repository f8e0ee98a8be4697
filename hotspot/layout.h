#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "hotspot/vm_structs.h"

namespace jfrnative::hotspot {

using Offset = uint32_t;
constexpr Address kWord = sizeof(Address);

// Asks VmStructs for facts that we cannot do without, and remembers whether all of them were there.
class Layout {
 public:
  explicit Layout(const VmStructs& structs) : structs_(structs) {}

  const VmStructs& structs() const { return structs_; }
  bool complete() const { return complete_; }
  bool has(std::string_view type, std::string_view field) const { return structs_.offset(type, field).has_value(); }

  Offset offset(std::string_view type, std::string_view field) { return require(structs_.offset(type, field)); }
  // For a field that has moved from one type to another.
  Offset offset(std::string_view type, std::string_view former_type, std::string_view field) {
    return offset(has(type, field) ? type : former_type, field);
  }
  Offset size(std::string_view type) { return require(structs_.size(type)); }
  Offset constant(std::string_view name) { return require(structs_.constant(name)); }
  // The present value of a static pointer, which must be set.
  Address pointer(std::string_view type, std::string_view field) {
    const Address address = structs_.address(type, field);
    const Address value = address ? load(address) : 0;
    expect(value != 0);
    return value;
  }
  void expect(bool fact) { complete_ = complete_ && fact; }

 private:
  template <typename T>
  Offset require(std::optional<T> fact) {
    expect(fact.has_value());
    return static_cast<Offset>(fact.value_or(0));
  }

  const VmStructs& structs_;
  bool complete_ = true;
};

}  // namespace jfrnative::hotspot
