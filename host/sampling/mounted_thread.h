#pragma once

#include "jdk/references.h"

namespace jfrnative::host {

// Tells which virtual thread another thread carries, from the JDK's fields. JVMTI could, but would hold up every
// virtual thread's mounting meanwhile.
class MountedThread {
 public:
  explicit MountedThread(jdk::Java java);

  // Null if it carries none, or if the JDK's fields are not the ones that we know.
  jobject on(jdk::Java java, jobject carrier) const;

 private:
  jdk::GlobalRef body_class_;
  jfieldID continuation_ = nullptr;
  jfieldID body_ = nullptr;
  jfieldID thread_ = nullptr;
};

}  // namespace jfrnative::host
