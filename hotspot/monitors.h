#pragma once

#include <optional>

#include "hotspot/layout.h"

namespace jfrnative::hotspot {

// Reads monitors without the safepoint that JVMTI would take. A `thread` is a JavaThread that cannot end meanwhile.
class Monitors {
 public:
  // A monitor knows its owner in one of four ways. At most one of these is not 0.
  struct Owner {
    int64_t thread_id = 0;
    Address thread_or_stack_slot = 0;
    Address locked_object = 0;  // only the owner knows, by having this on its lock stack
  };

  static std::optional<Monitors> find(const VmStructs& vm);

  // The monitor that the calling thread is about to block on, or waits on. 0 if there is none.
  Address entered_by(Address thread) const { return load(thread + entering_); }
  Address waited_on_by(Address thread) const { return load(thread + waiting_); }

  // `object` is a local reference to the monitor's object.
  Owner owner(Address monitor, jobject object) const;
  bool is_owner(const Owner& owner, Address thread) const;

 private:
  explicit Monitors(Layout& layout);

  Offset entering_, waiting_, owner_, stack_base_, stack_size_;
  bool owner_is_id_;
  std::optional<size_t> stack_locker_, lock_stack_top_, lock_stack_base_;
};

// Where the object of a local reference is just now.
inline Address address_of(jobject local_reference) {
  return local_reference == nullptr ? 0 : load(reinterpret_cast<Address>(local_reference));
}

}  // namespace jfrnative::hotspot
