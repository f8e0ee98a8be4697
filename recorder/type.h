#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace jfrnative {

// Names a constant within its pool. 0 is null.
using Key = uint64_t;

struct Type;

// One value of a record. The fields of a nested struct are slots of their own, named as in "heapSpace.start".
struct Slot {
  enum class Kind : uint8_t { kByte, kShort, kInt, kLong, kFloat, kDouble, kString, kReference, kArray };

  Kind kind;
  const Type* type;  // the pool of a reference or of a pooled string; an array's element
  std::string name;
  uint32_t integers_next = 0;  // how many of the slots right after this one are integers

  bool is_integer() const { return kind >= Kind::kShort && kind <= Kind::kLong; }
};

// A type as the running JDK lays it out. It never changes, and lives as long as the Schema.
struct Type {
  uint64_t id = 0;
  std::string name;
  std::vector<Slot> slots;
  size_t referring_slots = 0;  // the slots after these cannot refer to a constant

  // One of a few named values, such as a thread state.
  bool is_enumeration = false;
  // Which of the fields that events usually have it has.
  bool has_duration = false;
  bool has_thread = false;
  bool has_stack = false;
};

}  // namespace jfrnative
