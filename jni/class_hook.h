#pragma once

#include <optional>
#include <vector>

#include "classfile/natives.h"
#include "jdk/event_rewriter.h"

namespace jfrnative::jni {

class Runtime;

// Decides what happens to each class file, however the VM shows it to us.
class ClassHook {
 public:
  static constexpr const char* kNativePrefix = "$$jfrnative$$";

  explicit ClassHook(Runtime& runtime);

  // `redefined` is null for a first definition. Empty where the class stays as it is, also after a warning.
  std::optional<Bytes> transform(jdk::Java java, jobject loader, std::string_view name, jclass redefined,
                                 ByteView class_file) noexcept;
  void set_eager(bool eager);
  // Those of jdk.jfr.internal.JVM, as it was before we changed it. Empty until it has loaded.
  const std::vector<classfile::Member>& jvm_methods() const { return jvm_methods_; }
  bool is_wrapped(const classfile::Member& method) const;

 private:
  Bytes rewrite_jvm_class(jdk::Java java, bool is_first, ByteView class_file);
  std::optional<Bytes> redefine(jdk::Java java, jobject loader, jclass type, ByteView class_file);

  Runtime& runtime_;
  jdk::EventRewriter rewriter_;
  std::vector<classfile::Member> jvm_methods_;
  std::vector<classfile::NativeWrapper> wrappers_;
};

}  // namespace jfrnative::jni
