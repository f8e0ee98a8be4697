#include "jdk/java.h"

#include <algorithm>

#include "support/unicode.h"

namespace jfrnative::jdk {

std::optional<Java> Java::of_current_thread(JavaVM* vm) {
  void* env = nullptr;
  if (vm->GetEnv(&env, JNI_VERSION_1_8) != JNI_OK) return std::nullopt;
  return Java(static_cast<JNIEnv*>(env));
}

JavaVM* Java::vm() const {
  JavaVM* vm = nullptr;
  env_->GetJavaVM(&vm);
  return vm;
}

std::string Java::take_exception() const {
  jthrowable thrown = env_->ExceptionOccurred();
  env_->ExceptionClear();
  try {
    if (thrown != nullptr) {
      const std::string message = text(call(thrown, "getMessage", "()Ljava/lang/String;"));
      return message.empty() ? text(call(thrown, "toString", "()Ljava/lang/String;")) : message;
    }
  } catch (const JavaException&) {
    env_->ExceptionClear();
  }
  return JavaException().what();
}

std::string Java::describe(const std::exception& failure) const {
  return env_->ExceptionCheck() ? take_exception() : failure.what();
}

jclass Java::load_class(std::string_view name, jobject loader) const {
  std::string dotted = from_modified_utf8(name);
  std::ranges::replace(dotted, '/', '.');
  try {
    return call_static<jclass>("java/lang/Class", "forName",
                               "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;", new_string(dotted),
                               JNI_FALSE, loader);
  } catch (const JavaException&) {
    env_->ExceptionClear();
    return nullptr;
  }
}

jmethodID Java::method_of(jobject target, const char* name, const char* descriptor) const {
  jclass type = env_->GetObjectClass(target);
  jmethodID id = method(type, name, descriptor);
  env_->DeleteLocalRef(type);
  return id;
}

jobject Java::object_field(jobject target, const char* name, const char* descriptor) const {
  jclass type = env_->GetObjectClass(target);
  jfieldID id = field(type, name, descriptor);
  env_->DeleteLocalRef(type);
  return env_->GetObjectField(target, id);
}

jstring Java::new_string(std::string_view utf8) const {
  const std::u16string units = to_utf16(utf8);
  return checked(env_->NewString(reinterpret_cast<const jchar*>(units.data()), static_cast<jsize>(units.size())));
}

jbyteArray Java::new_bytes(ByteView bytes) const {
  const auto size = static_cast<jsize>(bytes.size());
  jbyteArray array = checked(env_->NewByteArray(size));
  env_->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(bytes.data()));
  return checked(array);
}

jobjectArray Java::new_strings(std::span<const std::string> texts) const {
  jobjectArray array =
      checked(env_->NewObjectArray(static_cast<jsize>(texts.size()), find_class("java/lang/String"), nullptr));
  for (jsize index = 0; const std::string& text : texts) {
    const LocalFrame frame(*this);
    env_->SetObjectArrayElement(array, index++, new_string(text));
    check();
  }
  return array;
}

std::u16string Java::utf16(jobject string) const {
  if (string == nullptr) return {};
  std::u16string units(env_->GetStringLength(static_cast<jstring>(string)), u'\0');
  env_->GetStringRegion(static_cast<jstring>(string), 0, static_cast<jsize>(units.size()),
                        reinterpret_cast<jchar*>(units.data()));
  check();
  return units;
}

std::string Java::text(jobject string) const {
  return to_utf8(utf16(string));
}

std::optional<std::string> Java::optional_text(jobject string) const {
  return string == nullptr ? std::nullopt : std::optional(text(string));
}

std::optional<std::string> Java::native_path(jobject string) const {
  if (string == nullptr) return std::nullopt;
  const LocalFrame frame(*this);
  return std::string(text_of(bytes(call_static("sun/nio/fs/Util", "toBytes", "(Ljava/lang/String;)[B", string))));
}

std::vector<std::optional<std::string>> Java::texts(jobject string_array) const {
  auto* array = static_cast<jobjectArray>(string_array);
  std::vector<std::optional<std::string>> result(array == nullptr ? 0 : env_->GetArrayLength(array));
  for (jsize index = 0; auto& element : result) {
    const LocalFrame frame(*this);
    element = optional_text(checked(env_->GetObjectArrayElement(array, index++)));
  }
  return result;
}

Bytes Java::bytes(jobject byte_array) const {
  auto* array = static_cast<jbyteArray>(byte_array);
  if (array == nullptr) return {};
  Bytes result(env_->GetArrayLength(array));
  env_->GetByteArrayRegion(array, 0, static_cast<jsize>(result.size()), reinterpret_cast<jbyte*>(result.data()));
  check();
  return result;
}

std::optional<std::string> Java::property(std::string_view key) const {
  const LocalFrame frame(*this);
  constexpr const char* kDescriptor = "(Ljava/lang/String;)Ljava/lang/String;";
  // An image works each property out when it is first asked for, and some take long.
  return optional_text(in_native_image ? call_static("java/lang/System", "getProperty", kDescriptor, new_string(key))
                                       : call(properties(), "getProperty", kDescriptor, new_string(key)));
}

jobject Java::properties() const {
  if (in_native_image) return call_static("java/lang/System", "getProperties", "()Ljava/util/Properties;");
  // The field, since the getter asks a security manager.
  return static_field(find_class("java/lang/System"), "props", "Ljava/util/Properties;");
}

std::string Java::class_name(jclass type) const {
  std::string name = text(call(type, "getName", "()Ljava/lang/String;"));
  std::ranges::replace(name, '.', '/');
  return name;
}

}  // namespace jfrnative::jdk
