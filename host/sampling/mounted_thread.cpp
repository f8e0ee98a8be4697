#include "host/sampling/mounted_thread.h"

namespace jfrnative::host {

MountedThread::MountedThread(jdk::Java java)
    : body_class_(java, java.load_class("java/lang/VirtualThread$VThreadContinuation$1")) {
  if (body_class_.get() == nullptr) return;
  const auto field = [&](jclass type, const char* name, const char* descriptor) {
    return java.if_present(java->GetFieldID(type, name, descriptor));
  };
  continuation_ = field(java.find_class("java/lang/Thread"), "cont", "Ljdk/internal/vm/Continuation;");
  body_ = field(java.find_class("jdk/internal/vm/Continuation"), "target", "Ljava/lang/Runnable;");
  thread_ = field(body_class_.as_class(), "val$vthread", "Ljava/lang/VirtualThread;");
}

jobject MountedThread::on(jdk::Java java, jobject carrier) const {
  if (continuation_ == nullptr || body_ == nullptr || thread_ == nullptr) return nullptr;
  jobject continuation = java->GetObjectField(carrier, continuation_);
  jobject body = continuation == nullptr ? nullptr : java->GetObjectField(continuation, body_);
  if (body == nullptr || !java->IsInstanceOf(body, body_class_.as_class())) return nullptr;
  return java->GetObjectField(body, thread_);
}

}  // namespace jfrnative::host
