#pragma once

#include <jvmti.h>

#include <memory>
#include <mutex>

#include "host/java_host.h"
#include "host/traced_methods.h"

namespace jfrnative::host {

// The VM's part in method timing and tracing: it finds the methods that the filters choose, in classes that are loaded
// and that load later, and has jdk.jfr rewrite them. It must last as long as the VM. Thread-safe.
class MethodTracer {
 public:
  using Filters = std::vector<classfile::MethodFilter>;

  // Throws an Error if the VM has no JVMTI that can retransform classes.
  MethodTracer(JavaVM* vm, JavaHost& host);

  // Returns the loaded classes that may change, for the caller to retransform.
  jobjectArray set_filters(jdk::Java java, Filters filters);
  TracedMethods& methods() { return methods_; }

 private:
  static void JNICALL on_class_file(jvmtiEnv* jvmti, JNIEnv* env, jclass redefined, jobject loader, const char* name,
                                    jobject domain, jint size, const unsigned char* bytes, jint* new_size,
                                    unsigned char** new_bytes);
  std::optional<Bytes> transform(jdk::Java java, jobject loader, jclass redefined, ByteView class_file);
  jobject module_of(jdk::Java java, jobject loader, const std::string& package) const;
  bool may_match(jclass type, std::string_view name, const classfile::MethodFilter& filter) const;
  bool may_declare(jclass type, std::string_view method_name) const;
  std::shared_ptr<const Filters> filters() const;

  JavaHost& host_;
  jvmtiEnv* jvmti_;
  TracedMethods methods_;

  mutable std::mutex mutex_;
  std::shared_ptr<const Filters> filters_ = std::make_shared<Filters>();
};

}  // namespace jfrnative::host
