#include "jdk/eager_instrumentation.h"

#include "classfile/code.h"
#include "jdk/glue.h"
#include "jdk/jfr_module.h"

namespace jfrnative::jdk {
namespace {

constexpr const char* kForcedByUsField = "$forcedByUs";
constexpr const char* kEagerMethod = "bytesForEagerInstrumentation";
constexpr const char* kFactoryClasses = "jdk/jfr/internal/FactoryClasses";

// The natives of JVM are static from JDK 22 on, and those of a single instance before.
template <typename Result, typename... Args>
Result call_jvm(Java java, const char* name, const char* descriptor, Args... args) {
  jclass jvm = java.find_class(kJvmClass);
  if (jmethodID method = java.if_present(java->GetStaticMethodID(jvm, name, descriptor))) {
    return java.call_static<Result>(jvm, method, args...);
  }
  return java.call<Result>(java.call_static(kJvmClass, "getJVM", "()Ljdk/jfr/internal/JVM;"), name, descriptor,
                           args...);
}

}  // namespace

Bytes rewrite_upcalls_class(Java java, bool is_first, ByteView class_file) {
  using namespace classfile;
  constexpr uint8_t kForceParameter = 2;  // after the type id, in every JDK
  ClassFile upcalls(class_file);
  upcalls.add_field(kPrivate | kStatic | kSynthetic, kForcedByUsField, "Z");
  if (is_first) define_glue(java, kFactoryClasses, {});
  // The class file is the last parameter. A boolean before it came with JDK 21.
  const bool is_older = upcalls.find_method(kEagerMethod, "(JZLjava/lang/Class;[B)[B") != nullptr;
  // force &= !$forcedByUs | FactoryClasses.includes(classFile)
  classfile::Writer code;
  code.u1(kGetStatic).u2(upcalls.pool.add_field(upcalls.name(), kForcedByUsField, "Z")).u1(kIconst1).u1(kIxor);
  code.u1(kAload).u1(is_older ? 4 : 5);
  code.u1(kInvokeStatic).u2(upcalls.pool.add_method(kFactoryClasses, "includes", "([B)Z")).u1(kIor);
  code.u1(kIload).u1(kForceParameter).u1(kIand).u1(kIstore).u1(kForceParameter);
  prepend_code(upcalls.pool, upcalls.method_named(kEagerMethod), {code.finish(), 2, 0});
  return upcalls.write();
}

void tell_vm_of_recording(Java java, bool is_recording) {
  const LocalFrame frame(java);
  jclass upcalls = java.find_class(kUpcallsClass);
  jfieldID forced_by_us = java.if_present(java->GetStaticFieldID(upcalls, kForcedByUsField, "Z"));
  // A VM that may not retransform forces it already, and has to.
  if (forced_by_us == nullptr || !call_jvm<bool>(java, "getAllowedToDoEventRetransforms", "()Z")) return;
  java->SetStaticBooleanField(upcalls, forced_by_us, is_recording);
  call_jvm<void>(java, "setForceInstrumentation", "(Z)V", static_cast<jboolean>(is_recording));
}

void make_vm_always_instrument(Java java) {
  const LocalFrame frame(java);
  call_jvm<void>(java, "setForceInstrumentation", "(Z)V", jboolean{JNI_TRUE});
}

}  // namespace jfrnative::jdk
