#pragma once

#include "jdk/java.h"

// A VM with a recorder of its own instruments an event class as it loads only while that recorder runs, or when Java
// forces it. Otherwise each class costs a retransformation. So we force it while we record, and hide from jdk.jfr that
// we did, so that it still leaves disabled events alone. We do not hide it for the classes of EventFactory, which look
// unregistered as they load, and are registered next.
namespace jfrnative::jdk {

inline constexpr const char* kUpcallsClass = "jdk/jfr/internal/JVMUpcalls";

Bytes rewrite_upcalls_class(Java java, bool is_first, ByteView class_file);
void tell_vm_of_recording(Java java, bool is_recording);
// For retransform=false, which the VM has not seen.
void make_vm_always_instrument(Java java);

}  // namespace jfrnative::jdk
