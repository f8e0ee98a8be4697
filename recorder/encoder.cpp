#include "recorder/encoder.h"

#include <algorithm>
#include <limits>

#include "repository/encoding.h"

namespace jfrnative {
namespace {

int64_t integer_or(const Value& value, int64_t missing) {
  return value.kind == Value::Kind::kInteger ? value.integer : missing;
}

double real_of(const Value& value) {
  if (value.kind == Value::Kind::kInteger) return static_cast<double>(value.integer);
  return value.kind == Value::Kind::kReal ? value.real : std::numeric_limits<double>::quiet_NaN();
}

uint64_t varint_mask(Slot::Kind kind) {
  if (kind == Slot::Kind::kInt) return UINT32_MAX;
  return kind == Slot::Kind::kLong || kind == Slot::Kind::kReference ? UINT64_MAX : 0;
}

[[gnu::always_inline]] inline uint8_t* put_value(uint8_t* out, Slot::Kind kind, const Value& value) {
  if (value.kind == Value::Kind::kEncoded) return std::copy_n(value.data, value.size, out);
  switch (kind) {
    case Slot::Kind::kByte:
      return put_big_endian(out, static_cast<uint8_t>(integer_or(value, 0)));
    case Slot::Kind::kShort:
      return put_varint(out, static_cast<uint16_t>(integer_or(value, INT16_MIN)));
    case Slot::Kind::kInt:
      return put_varint(out, static_cast<uint32_t>(integer_or(value, INT32_MIN)));
    case Slot::Kind::kLong:
      return put_varint(out, integer_or(value, INT64_MIN));
    case Slot::Kind::kFloat:
      return put_big_endian(out, std::bit_cast<uint32_t>(static_cast<float>(real_of(value))));
    case Slot::Kind::kDouble:
      return put_big_endian(out, std::bit_cast<uint64_t>(real_of(value)));
    case Slot::Kind::kString:
      if (value.size > 0) return put_utf8(out, value.text());
      *out = static_cast<uint8_t>(value.kind == Value::Kind::kText ? StringEncoding::kEmpty : StringEncoding::kNull);
      return out + 1;
    case Slot::Kind::kReference:
      return put_varint(out, integer_or(value, 0));
    case Slot::Kind::kArray:
      return put_varint(out, 0);
  }
  return out;
}

}  // namespace

Encoder::Encoder(const Type& type, std::span<const std::string_view> names) : type_(&type) {
  steps_.reserve(type.slots.size());
  for (const Slot& slot : type.slots) {
    const auto name = std::ranges::find(names, slot.name);
    steps_.push_back(
        {slot.kind, name == names.end() ? -1 : static_cast<int32_t>(name - names.begin()), varint_mask(slot.kind)});
    fixed_size_ += kMaxVarintSize + (slot.kind == Slot::Kind::kString ? 1 : 0);
  }
}

uint8_t* Encoder::encode(uint8_t* out, std::span<const Value> values) const {
  static constexpr Value kNoValue{};
  for (const Step step : steps_) {
    const Value& value = step.value < 0 ? kNoValue : values[step.value];
    const bool is_varint = step.varint_mask != 0 && value.kind == Value::Kind::kInteger;
    out = is_varint ? put_varint(out, value.integer & step.varint_mask) : put_value(out, step.kind, value);
  }
  return out;
}

void Encoder::append(Bytes& out, std::span<const Value> values) const {
  const size_t start = out.size();
  out.resize(start + max_size(values));
  out.resize(encode(out.data() + start, values) - out.data());
}

}  // namespace jfrnative
