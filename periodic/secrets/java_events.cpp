#include "periodic/secrets/java_events.h"

#include "classfile/code.h"

namespace jfrnative::periodic {

Bytes rewrite_event_writer(ByteView class_file) {
  using namespace classfile;
  ClassFile writer(class_file);
  ConstantPool& pool = writer.pool;

  // text = SecretMask.apply(eventType.getName(), text)
  classfile::Writer mask;
  mask.u1(kAload0).u1(kGetField).u2(pool.add_field(writer.name(), "eventType", "Ljdk/jfr/internal/PlatformEventType;"));
  mask.u1(kInvokeVirtual).u2(pool.add_method("jdk/jfr/internal/PlatformEventType", "getName", "()Ljava/lang/String;"));
  mask.u1(kAload1).u1(kInvokeStatic);
  mask.u2(pool.add_method(kSecretMaskClass, "apply", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;"));
  prepend_code(pool, writer.method_named("putString"), {mask.u1(kAstore1).finish(), 2, 2});

  classfile::Writer forget;
  forget.u1(kInvokeStatic).u2(pool.add_method(kSecretMaskClass, "forget", "()V"));
  prepend_code(pool, writer.method_named("reset"), {forget.finish(), 0, 1});
  return writer.write();
}

jstring mask_java_string(jdk::Java java, const Redactor& redactor, ThreadState& thread, bool is_command, jstring text) {
  const std::optional<std::string> first = std::exchange(thread.first_string, std::nullopt);
  if (!first) thread.first_string = java.text(text);
  if (!first || text == nullptr) return text;
  const std::string plain = java.text(text);
  const std::string masked = is_command ? redactor.joined_command_line(plain) : redactor.value(*first, plain);
  return masked == plain ? text : java.new_string(masked);
}

}  // namespace jfrnative::periodic
