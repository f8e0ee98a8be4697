#pragma once

#include <sys/types.h>

#include <memory>
#include <mutex>

#include "image/image_host.h"

namespace jfrnative::image {

// The platform threads that run. Thread-safe.
class ImageThreads {
 public:
  explicit ImageThreads(ImageHost& host) : host_(host) {}

  // On the thread itself.
  void add(jdk::Java java, jobject thread);
  void remove(jdk::Java java, jobject thread);
  // Before the image frees it. Calls no JNI.
  void forget_env(Key key);

  struct Running {
    Key key;
    pid_t os_id;
    JNIEnv* env;  // good only in that thread's signal handler
  };
  std::vector<Running> running_java() const;
  // A local reference, or null if it has ended.
  jobject find(jdk::Java java, Key key) const;
  // Of the thread with this id, if it runs or has recorded. Otherwise 0. Needs an IdScope.
  Key constant_of(jdk::Java java, Key key) const;

 private:
  struct Thread {
    jdk::GlobalRef object;
    pid_t os_id;
    JNIEnv* env;  // under mutex_; null once it is freed
  };

  ImageHost& host_;
  mutable std::mutex mutex_;
  HashMap<Key, std::shared_ptr<Thread>> threads_;
};

}  // namespace jfrnative::image
