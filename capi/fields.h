#pragma once

#include <string>
#include <vector>

#include "capi/include/jfrnative.h"
#include "jdk/vm_event_type.h"

// Checks and copies what the VM says of an event type. What is wrong throws a Misuse.
namespace jfrnative::capi {

struct FieldKind {
  const char* name;
  uint8_t value_kind;
  const char* java_type;  // its type in an event that the VM declares, or null if it cannot be in one
  const char* pool;       // what it refers to, if anything
};

struct GivenField {
  std::string name;
  jfrnative_field_type type;
  std::vector<std::string> choices;

  const FieldKind& kind() const;
};

std::vector<GivenField> read_fields(const jfrnative_field* fields, size_t count);
// `fields` are those of `info`.
jdk::VmEventType read_declaration(const jfrnative_event_info& info, std::span<const GivenField> fields);

}  // namespace jfrnative::capi
