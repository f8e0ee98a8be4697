#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/bytes.h"

// Every function here throws an Error that names the cause if the class file is damaged or the result would not fit.
// Names are as in the class file: modified UTF-8, with slashes.
namespace jfrnative::classfile {

// Views into the class file. Reads no further than the constant pool, since every loaded class passes through.
struct ClassNames {
  std::string_view name;
  std::string_view super_name;  // empty for java/lang/Object and module-info
};
ClassNames read_names(ByteView class_file);

struct EventTraits {
  bool is_abstract = false;
  std::optional<bool> registered;      // the class's own @Registered
  bool declares_event_method = false;  // begin, end, commit, isEnabled or shouldCommit, not made by us
  bool has_event_members = false;      // add_event_members or HotSpot has been here
};
EventTraits read_event_traits(ByteView class_file);

struct EventMembers {
  std::string_view state_name;  // of the static field that jdk.jfr keeps its state in
  std::string_view state_descriptor;
  bool registers_itself = false;  // call FlightRecorder.register first in <clinit>
};
// Adds the fields and empty methods whose bodies jdk.jfr writes later. A class that has one of them already, with the
// same type, is refused, as by HotSpot.
Bytes add_event_members(ByteView class_file, const EventMembers& members);

// Lets subclasses of jdk.jfr.Event override its methods.
Bytes remove_final_from_methods(ByteView class_file);
// Makes its methods begin with a call of `listener`.onUse(Object), since subclasses that were rewritten override them.
Bytes report_event_method_calls(ByteView class_file, std::string_view listener);

}  // namespace jfrnative::classfile
