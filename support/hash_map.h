#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <cstdint>
#include <functional>
#include <string_view>

#include "support/bytes.h"

namespace jfrnative {

uint64_t hash_bytes(ByteView bytes);

// The tables index by a hash's low bits, which std::hash leaves unmixed for numbers and pointers.
struct Hash {
  using is_transparent = void;
  size_t operator()(uint64_t number) const {
    const uint64_t product = number * 0x9E3779B97F4A7C15;
    return product ^ (product >> 32);
  }
  template <typename T>
  size_t operator()(T* pointer) const {
    return (*this)(reinterpret_cast<uintptr_t>(pointer));
  }
  size_t operator()(std::string_view text) const { return hash_bytes(bytes_of(text)); }
};

// Elements move when the table changes. Maps keyed by std::string are searched with a std::string_view.
template <typename Key, typename Value>
using HashMap = tsl::robin_map<Key, Value, Hash, std::equal_to<>>;

template <typename Key>
using HashSet = tsl::robin_set<Key, Hash, std::equal_to<>>;

}  // namespace jfrnative
