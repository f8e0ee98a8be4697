#pragma once

#include <atomic>
#include <optional>

#include "classfile/event_class.h"
#include "jdk/event_classes.h"
#include "jdk/upcalls.h"

namespace jfrnative::jdk {

// The glue class that jdk.jfr.Event calls once it is rewritten. Whoever shows us that class defines this one.
inline constexpr const char* kMissedEventsClass = "jdk/jfr/internal/MissedEvents";

std::optional<classfile::ClassNames> names_if_sound(ByteView class_file);

// Does to event classes, as they load, what a VM with a recorder of its own does.
class EventRewriter {
 public:
  EventRewriter(EventClasses& classes, const Lazy<Upcalls>& upcalls) : classes_(classes), upcalls_(upcalls) {}

  // Whether methods get their bodies at load, rather than by retransformation when their event is enabled.
  void set_eager(bool eager) { eager_ = eager; }
  // While something records, those of enabled events do in any case, which spares a retransformation for each class.
  void set_recording(bool recording) { recording_ = recording; }

  // Empty where the class stays as it is. Throws an Error for an event class that cannot be rewritten.
  std::optional<Bytes> on_load(Java java, jobject loader, ByteView class_file);
  // Redefinition cannot add or remove members, so a class gets again those that it got at load.
  std::optional<Bytes> on_redefine(Java java, jobject loader, ByteView class_file);

 private:
  Bytes add_members(Java java, const EventClasses::Definition& definition, ByteView class_file);

  EventClasses& classes_;
  const Lazy<Upcalls>& upcalls_;
  std::atomic<bool> eager_ = false;
  std::atomic<bool> recording_ = false;
};

}  // namespace jfrnative::jdk
