#include "jdk/string_paths.h"

#include <array>

#include "classfile/code.h"
#include "jdk/glue.h"
#include "jdk/references.h"

namespace jfrnative::jdk {
namespace {

constexpr const char* kStringWriterClass = "jdk/jfr/internal/StringWriter";
constexpr const char* kUnsafeClass = "jdk/internal/misc/Unsafe";

// The field was an int until JDK 25.
jlong JNICALL byte_array_base(JNIEnv* env, jclass /*glue*/) {
  constexpr const char* kName = "ARRAY_BYTE_BASE_OFFSET";
  jclass unsafe = env->FindClass(kUnsafeClass);
  if (unsafe == nullptr) return 0;
  if (jfieldID wide = Java(env).if_present(env->GetStaticFieldID(unsafe, kName, "J"))) {
    return env->GetStaticLongField(unsafe, wide);
  }
  jfieldID narrow = env->GetStaticFieldID(unsafe, kName, "I");
  return narrow == nullptr ? 0 : env->GetStaticIntField(unsafe, narrow);
}

struct StringWriterGlue {
  explicit StringWriterGlue(Java java) {
    jclass unsafe = java.find_class(kUnsafeClass);
    is_usable = java.if_present(java->GetMethodID(unsafe, "getReference", "(Ljava/lang/Object;J)Ljava/lang/Object;"));
    if (!is_usable) return;
    define_glue(java, kStringWriterClass, std::array{native_method("bytesStart", "()J", byte_array_base)});
    java.find_class(kStringWriterClass);  // initialises it now, rather than in the middle of an event
  }

  bool is_usable;
};

// currentPosition = StringWriter.put(isValidForSize(StringWriter.maxSize(text)), currentPosition, text)
bool replace_put(classfile::ClassFile& writer) {
  using namespace classfile;
  MemberInfo* put = writer.find_method("putStringValue", "(Ljava/lang/String;)V");
  if (!put || !writer.find_method("isValidForSize", "(I)Z") || !writer.find_field("currentPosition", "J")) return false;
  ConstantPool& pool = writer.pool;
  const uint16_t position = pool.add_field(writer.name(), "currentPosition", "J");
  Writer code;
  code.u1(kAload0).u1(kAload0).u1(kAload1);
  code.u1(kInvokeStatic).u2(pool.add_method(kStringWriterClass, "maxSize", "(Ljava/lang/String;)I"));
  code.u1(kInvokeSpecial).u2(pool.add_method(writer.name(), "isValidForSize", "(I)Z"));
  code.u1(kAload0).u1(kGetField).u2(position).u1(kAload1);
  code.u1(kInvokeStatic).u2(pool.add_method(kStringWriterClass, "put", "(ZJLjava/lang/String;)J"));
  code.u1(kPutField).u2(position).u1(kReturn);
  put->attributes.clear();
  add_code(pool, *put, {code.finish(), 5, 2});
  return true;
}

// return StringWriter.wasSeenLately(text)
bool replace_pre_cache(classfile::ClassFile& string_pool) {
  using namespace classfile;
  MemberInfo* test = string_pool.find_method("preCache", "(Ljava/lang/String;)Z");
  if (test == nullptr) return false;
  Writer code;
  code.u1((test->access & kStatic) != 0 ? kAload0 : kAload1).u1(kInvokeStatic);
  code.u2(string_pool.pool.add_method(kStringWriterClass, "wasSeenLately", "(Ljava/lang/String;)Z")).u1(kIreturn);
  test->attributes.clear();
  add_code(string_pool.pool, *test, {code.finish(), 1, 2});
  return true;
}

}  // namespace

bool is_string_pool(std::string_view class_name) {
  return class_name.starts_with("jdk/jfr/internal/StringPool");
}

std::optional<Bytes> rewrite_string_path(Java java, ByteView class_file) {
  static const auto& glue = *new Lazy<StringWriterGlue>;  // a class is defined once in a process
  if (!glue.get(java).is_usable) return std::nullopt;
  classfile::ClassFile parsed(class_file);
  return replace_put(parsed) || replace_pre_cache(parsed) ? std::optional(parsed.write()) : std::nullopt;
}

}  // namespace jfrnative::jdk
