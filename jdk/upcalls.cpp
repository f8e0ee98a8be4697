#include "jdk/upcalls.h"

#include <thread>

#include "jdk/eager_instrumentation.h"
#include "jdk/jfr_module.h"

namespace jfrnative::jdk {
namespace {

constexpr const char* kWithBootFlag = "(JZZLjava/lang/Class;[B)[B";
constexpr const char* kWithoutBootFlag = "(JZLjava/lang/Class;[B)[B";
constexpr const char* kRotationMonitor = "CHUNK_ROTATION_MONITOR";
constexpr const char* kStringPoolClass = "jdk/jfr/internal/StringPool";

}  // namespace

Upcalls::Upcalls(Java java) : upcalls_(java, java.find_class(kUpcallsClass)) {
  takes_boot_flag_ = java.if_present(java->GetStaticMethodID(upcalls_.as_class(), "onRetransform", kWithBootFlag));
  jclass jvm = java.find_class(kJvmClass);
  const bool is_renamed = java.if_present(java->GetStaticFieldID(jvm, kRotationMonitor, "Ljava/lang/Object;"));
  monitor_name_ = is_renamed ? kRotationMonitor : "FILE_DELTA_CHANGE";
  // A method of the class or of its instance, by the JDK.
  can_stream_ = java.if_present(java->GetStaticMethodID(jvm, "markChunkFinal", "()V")) != nullptr ||
                java.if_present(java->GetMethodID(jvm, "markChunkFinal", "()V")) != nullptr;
  const bool pins = java.if_present(java->GetStaticMethodID(java.find_class(kStringPoolClass), "reset", "(Z)V"));
  reset_descriptor_ = pins ? "(Z)V" : "()V";
}

void Upcalls::wake_periodic_task(Java java) const {
  const LocalFrame frame(java);
  jclass jvm = java.find_class(kJvmClass);
  jfieldID field = java.checked(java->GetStaticFieldID(jvm, monitor_name_, "Ljava/lang/Object;"));
  jobject monitor = java->GetStaticObjectField(jvm, field);
  jmethodID notify_all = java.method(java.find_class("java/lang/Object"), "notifyAll", "()V");
  if (java->MonitorEnter(monitor) != JNI_OK) return java.check();
  java->CallVoidMethod(monitor, notify_all);
  java->MonitorExit(monitor);
  java.check();
}

void Upcalls::reset_string_pool(Java java) const {
  const LocalFrame frame(java);
  // The flag, where there is one, asks it to pin a virtual thread, which is pinned already under a native.
  java.call_static<void>(kStringPoolClass, "reset", reset_descriptor_, JNI_FALSE);
}

void Upcalls::keep_chunk_names_apart() const {
  if (!can_stream_) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

Bytes Upcalls::instrument(Java java, const char* name, const Request& request, ByteView bytes) const {
  const LocalFrame frame(java);
  jclass upcalls = upcalls_.as_class();
  jmethodID method = java.static_method(upcalls, name, takes_boot_flag_ ? kWithBootFlag : kWithoutBootFlag);
  jbyteArray array = java.new_bytes(bytes);
  const auto& [type_id, type, force, in_boot_loader] = request;
  return java.bytes(takes_boot_flag_ ? java.call_static(upcalls, method, type_id, force, in_boot_loader, type, array)
                                     : java.call_static(upcalls, method, type_id, force, type, array));
}

Bytes Upcalls::instrument_again(Java java, jlong type_id, jclass type, ByteView class_file) const {
  return instrument(java, "onRetransform", {.type_id = type_id, .type = type, .force = true}, class_file);
}

Bytes Upcalls::instrument_at_load(Java java, jlong type_id, bool force, jclass superclass, bool in_boot_loader,
                                  ByteView class_file) const {
  const Request request{.type_id = type_id, .type = superclass, .force = force, .in_boot_loader = in_boot_loader};
  return instrument(java, "bytesForEagerInstrumentation", request, class_file);
}

}  // namespace jfrnative::jdk
