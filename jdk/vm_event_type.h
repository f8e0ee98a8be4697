#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jdk/java.h"
#include "recorder/recorder.h"

namespace jfrnative::jdk {

// The types that the VM writes have lower ids than this, and those that Java writes do not.
inline constexpr uint64_t kReservedTypeIds = 500;

// An event type that the VM writes and the JDK does not know.
struct VmEventType {
  struct Annotation {
    const char* type = nullptr;   // with slashes; null for none
    const char* value = nullptr;  // null if it has none
  };
  struct Field {
    std::string name;
    const char* type;  // as in metadata: "long", "java.lang.String"
    std::optional<std::string> label;
    Annotation unit;
  };

  std::string name;
  std::optional<std::string> label;
  std::optional<std::string> description;
  std::vector<std::string> category;
  std::vector<Field> fields;
  bool has_duration = false;
  bool has_thread = false;
  bool has_stack = false;
  bool is_enabled = true;
  int64_t threshold_nanos = 0;
};

// Makes it one of the types that jdk.jfr believes to be the VM's, whose settings it passes to the natives, and applies
// the settings of the running recordings. Throws an Error if no id is left.
void add_vm_event_type(Java java, const VmEventType& type, Recorder& recorder);

}  // namespace jfrnative::jdk
