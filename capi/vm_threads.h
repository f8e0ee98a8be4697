#pragma once

#include <sys/types.h>

#include <memory>
#include <mutex>

#include "jdk/references.h"
#include "jni/runtime.h"

namespace jfrnative::capi {

// The threads that the VM has announced. Each holds its constant from the moment that there is metadata, so that a
// commit which may not lock has a key for it. Thread-safe.
class VmThreads {
 public:
  explicit VmThreads(jni::Runtime& runtime);

  // Of the calling thread; 0 if it has none. Safe in a signal handler.
  static Key current_key() { return current_ == nullptr ? 0 : current_->key.load(std::memory_order_acquire); }

  // `env` and `thread` are null for a thread that Java does not know. These throw a Misuse if they do not alternate.
  void add_current(JNIEnv* env, jobject thread);
  void remove_current();

 private:
  struct Thread {
    jdk::WeakRef object;
    std::string os_name;
    pid_t os_id = 0;
    std::atomic<Key> key = 0;
  };

  void give_key(JNIEnv* env, Thread& thread);
  void give_keys(jdk::Java java);
  void release(Key key);

  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local Thread* current_ = nullptr;

  jni::Runtime& runtime_;
  std::mutex mutex_;
  HashMap<Thread*, std::shared_ptr<Thread>> threads_;
};

}  // namespace jfrnative::capi
