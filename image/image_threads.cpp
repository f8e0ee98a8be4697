#include "image/image_threads.h"

#include <unistd.h>

#include "host/sampling/signal_stacks.h"

namespace jfrnative::image {

void ImageThreads::add(jdk::Java java, jobject thread) {
  host::SignalStacks::set_own_env(java.env());
  const Key key = host_.threads().id_of(java, thread);
  auto added = std::make_shared<Thread>(Thread{{java, thread}, gettid(), java.env()});
  const std::lock_guard lock(mutex_);
  added.swap(threads_[key]);
}

void ImageThreads::remove(jdk::Java java, jobject thread) {
  const Key key = host_.threads().id_of(java, thread);
  std::shared_ptr<Thread> last;  // dropped after the lock is released
  const std::lock_guard lock(mutex_);
  last = std::move(threads_[key]);
  threads_.erase(key);
}

void ImageThreads::forget_env(Key key) {
  host::SignalStacks::set_own_env(nullptr);
  const std::lock_guard lock(mutex_);
  if (const auto left = threads_.find(key); left != threads_.end()) left->second->env = nullptr;
}

std::vector<ImageThreads::Running> ImageThreads::running_java() const {
  std::vector<Running> running;
  const std::lock_guard lock(mutex_);
  for (const auto& [key, thread] : threads_) {
    if (thread->env != nullptr && host_.walker().runs_java(thread->env))
      running.push_back({key, thread->os_id, thread->env});
  }
  return running;
}

jobject ImageThreads::find(jdk::Java java, Key key) const {
  std::unique_lock lock(mutex_);
  const auto found = threads_.find(key);
  if (found == threads_.end()) return nullptr;
  const std::shared_ptr<Thread> thread = found->second;
  lock.unlock();
  return java->NewLocalRef(thread->object.get());
}

Key ImageThreads::constant_of(jdk::Java java, Key key) const {
  Recorder& recorder = host_.recorder();
  if (key == 0 || recorder.constants().use(recorder.schema().core().thread, key)) return key;
  return host_.threads().key(java, find(java, key));
}

}  // namespace jfrnative::image
