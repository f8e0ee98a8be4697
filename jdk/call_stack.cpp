#include "jdk/call_stack.h"

#include "jdk/glue.h"

namespace jfrnative::jdk {

CallStack::CallStack(Java java)
    : glue_(java, define_glue(java, "jdk/jfr/internal/CallStack", {})),
      top_(java.static_method(glue_.as_class(), "top", "(I)[Ljava/lang/StackWalker$StackFrame;")),
      sites_(java.static_method(glue_.as_class(), "sites", "(I)[J")),
      string_class_(java, java.find_class("java/lang/String")) {
  define_glue(java, "jdk/jfr/internal/CallSites", {});
  jclass frame = java.find_class("java/lang/StackFrameInfo");
  declaring_class_ = java.method(frame, "getDeclaringClass", "()Ljava/lang/Class;");
  bytecode_index_ = java.method(frame, "getByteCodeIndex", "()I");
  line_ = java.method(frame, "getLineNumber", "()I");
  name_ = java.method(frame, "getMethodName", "()Ljava/lang/String;");
  descriptor_ = java.method(frame, "getDescriptor", "()Ljava/lang/String;");
  member_ = java.if_present(java->GetFieldID(frame, "memberName", "Ljava/lang/Object;"));
  jclass owner = member_ == nullptr ? frame : java.find_class("java/lang/invoke/MemberName");
  flags_ = java.field(owner, "flags", "I");
  type_ = java.field(owner, "type", "Ljava/lang/Object;");
}

jobjectArray CallStack::top(Java java, int limit) const {
  return java.call_static<jobjectArray>(glue_.as_class(), top_, jint{limit});
}

size_t CallStack::sites(Java java, std::span<uint64_t> ids) const {
  auto* array = java.call_static<jlongArray>(glue_.as_class(), sites_, static_cast<jint>(ids.size()));
  const jsize count = java->GetArrayLength(array);
  java->GetLongArrayRegion(array, 0, count, reinterpret_cast<jlong*>(ids.data()));
  java->DeleteLocalRef(array);
  return count;
}

jint CallStack::modifiers(Java java, jobject frame) const {
  constexpr jint kMethodModifiers = 0x1DFF;
  return java->GetIntField(member_ == nullptr ? frame : java->GetObjectField(frame, member_), flags_) &
         kMethodModifiers;
}

CallStack::Signature CallStack::signature(Java java, jobject frame) const {
  // Asking for the name has the VM fill in the type too. From JDK 22 getDescriptor() loads every class in it.
  std::string name = java.text(java.call(frame, name_));
  jobject type = java->GetObjectField(member_ == nullptr ? frame : java->GetObjectField(frame, member_), type_);
  const bool is_text = type != nullptr && java->IsInstanceOf(type, string_class_.as_class());
  return {std::move(name), java.text(is_text ? type : java.call(frame, descriptor_))};
}

}  // namespace jfrnative::jdk
