#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/jvmti.h"
#include "jdk/java.h"

namespace jfrnative::host {

struct FieldInfo {
  jfieldID id;
  std::string name;
  std::string descriptor;
  jint modifiers;
};

// A class's fields, static and inherited ones too, by the numbers that JVMTI gives them when it walks the heap.
class ClassFields {
 public:
  ClassFields(jdk::Java java, jvmtiEnv* jvmti, jclass type);

  // Null if there is none.
  const FieldInfo* numbered(jint number) const;
  // That of the highest class, if several have one.
  const FieldInfo* named(std::string_view name) const;
  jint number_of(const FieldInfo& field) const { return first_number_ + static_cast<jint>(&field - fields_.data()); }

 private:
  jint first_number_ = 0;
  std::vector<FieldInfo> fields_;
};

}  // namespace jfrnative::host
