#pragma once

#include <span>
#include <vector>

#include "recorder/type.h"
#include "recorder/value.h"

namespace jfrnative {

// Writes values, given in the order of their names, as the running JDK lays their type out. A name that the type lacks
// is passed over, and a slot that has no value, or one of the wrong kind, gets the format's missing value.
// Once made, it takes no lock and allocates nothing.
class Encoder {
 public:
  Encoder(const Type& type, std::span<const std::string_view> names);

  const Type& type() const { return *type_; }
  size_t max_size(std::span<const Value> values) const {
    size_t size = fixed_size_;
    for (const Value& value : values) size += value.size;
    return size;
  }
  // `values` has one element for each name. Returns the end of what was written.
  uint8_t* encode(uint8_t* out, std::span<const Value> values) const;
  void append(Bytes& out, std::span<const Value> values) const;

 private:
  struct Step {
    Slot::Kind kind;
    int32_t value;         // an index, or -1
    uint64_t varint_mask;  // for the commonest kinds, which then need no switch; else 0
  };

  const Type* type_;
  std::vector<Step> steps_;
  size_t fixed_size_ = 0;
};

}  // namespace jfrnative
