#include "periodic/secrets/java_events.h"

#include "classfile/code.h"

namespace jfrnative::periodic {
namespace {

constexpr const char* kFirstStringField = "$firstString";
constexpr const char* kStringDescriptor = "Ljava/lang/String;";

}  // namespace

Bytes rewrite_event_writer(ByteView class_file) {
  using namespace classfile;
  ClassFile writer(class_file);
  ConstantPool& pool = writer.pool;
  writer.add_field(kPrivate | kSynthetic, kFirstStringField, kStringDescriptor);

  // text = SecretMask.apply(this, eventType.getName(), text)
  classfile::Writer mask;
  mask.u1(kAload0).u1(kAload0);
  mask.u1(kGetField).u2(pool.add_field(writer.name(), "eventType", "Ljdk/jfr/internal/PlatformEventType;"));
  mask.u1(kInvokeVirtual).u2(pool.add_method("jdk/jfr/internal/PlatformEventType", "getName", "()Ljava/lang/String;"));
  mask.u1(kAload1).u1(kInvokeStatic);
  mask.u2(pool.add_method(kSecretMaskClass, "apply",
                          "(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;"));
  prepend_code(pool, writer.method_named("putString"), {mask.u1(kAstore1).finish(), 3, 2});

  classfile::Writer forget;
  forget.u1(kAload0)
      .u1(kAconstNull)
      .u1(kPutField)
      .u2(pool.add_field(writer.name(), kFirstStringField, kStringDescriptor));
  prepend_code(pool, writer.method_named("reset"), {forget.finish(), 2, 1});
  return writer.write();
}

jstring mask_java_string(jdk::Java java, const Redactor& redactor, jobject writer, bool is_command, jstring text) {
  jfieldID field = java.field(java->GetObjectClass(writer), kFirstStringField, kStringDescriptor);
  jobject first = java->GetObjectField(writer, field);
  if (first == nullptr) {
    java->SetObjectField(writer, field, text != nullptr ? text : java.new_string(""));
    return text;
  }
  java->SetObjectField(writer, field, nullptr);
  if (text == nullptr) return nullptr;
  const std::string plain = java.text(text);
  const std::string masked = is_command ? redactor.joined_command_line(plain) : redactor.value(java.text(first), plain);
  return masked == plain ? text : java.new_string(masked);
}

}  // namespace jfrnative::periodic
