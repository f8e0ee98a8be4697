#pragma once

#include "host/jvmti.h"

namespace jfrnative::host {

// A JVMTI environment for one walk of the heap. Its tags go with it.
class HeapTags {
 public:
  // Throws an Error if the VM cannot walk its heap.
  explicit HeapTags(JavaVM* vm) : jvmti_(new_jvmti(vm)) {
    if (jvmti_ == nullptr) throw Error("cannot walk the heap without JVMTI");
    jvmtiCapabilities capabilities{};
    capabilities.can_tag_objects = 1;
    if (jvmti_->AddCapabilities(&capabilities) == JVMTI_ERROR_NONE) return;
    jvmti_->DisposeEnvironment();
    throw Error("this VM's JVMTI cannot walk the heap");
  }
  HeapTags(const HeapTags&) = delete;
  HeapTags& operator=(const HeapTags&) = delete;
  ~HeapTags() { jvmti_->DisposeEnvironment(); }

  jvmtiEnv* jvmti() const { return jvmti_; }

 private:
  jvmtiEnv* jvmti_;
};

}  // namespace jfrnative::host
