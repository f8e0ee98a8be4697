#pragma once

#include <array>
#include <optional>
#include <vector>

#include "classfile/natives.h"
#include "jdk/event_rewriter.h"
#include "jni/missed_events.h"

namespace jfrnative::jni {

class Runtime;

// Decides what happens to each class file, however the VM shows it to us.
class ClassHook {
 public:
  static constexpr const char* kNativePrefix = "$$jfrnative$$";
  // Those that call the natives for which a VM may have stubs. Each JDK has some of them.
  static constexpr std::array kCallersOfStubs{"jdk/jfr/internal/Options", "jdk/jfr/internal/Utils",
                                              "jdk/jfr/internal/instrument/JDKEvents", "jdk/jfr/internal/JDKEvents"};

  explicit ClassHook(Runtime& runtime);

  // `redefined` is null for a first definition, and `name` may be empty for a class that is not the JDK's.
  // Empty where the class stays as it is, also after a warning.
  std::optional<Bytes> transform(jdk::Java java, jobject loader, std::string_view name, jclass redefined,
                                 ByteView class_file) noexcept;
  void set_eager(bool eager);
  void set_recording(jdk::Java java, bool recording);
  // Those of jdk.jfr.internal.JVM, as it was before we changed it. Empty until it has loaded.
  const std::vector<classfile::Member>& jvm_methods() const { return jvm_methods_; }
  // Null if that native has kept its name.
  const classfile::NativeWrapper* wrapper_of(const classfile::Member& method) const;
  MissedEvents& missed() { return missed_; }

 private:
  void choose_wrappers(jdk::Java java, ByteView class_file);
  Bytes bypass_stubs(ByteView class_file) const;
  Bytes rewrite_jvm_class(jdk::Java java, bool is_first, ByteView class_file);
  std::optional<Bytes> redefine(jdk::Java java, jobject loader, jclass type, ByteView class_file);

  Runtime& runtime_;
  jdk::EventRewriter rewriter_;
  MissedEvents missed_;
  std::vector<classfile::Member> jvm_methods_;
  std::vector<classfile::NativeWrapper> wrappers_;
};

}  // namespace jfrnative::jni
