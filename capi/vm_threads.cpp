#include "capi/vm_threads.h"

#include <unistd.h>

#include "capi/status.h"
#include "support/native_thread.h"

namespace jfrnative::capi {

VmThreads::VmThreads(jni::Runtime& runtime) : runtime_(runtime) {
  runtime.described.defer([this](jdk::Java java) { give_keys(java); });
}

void VmThreads::add_current(JNIEnv* env, jobject thread) {
  if (current_ != nullptr) throw Misuse(JFRNATIVE_ERROR_ORDER, "this thread has already started");
  const auto added = std::make_shared<Thread>();
  if (thread != nullptr) added->object = jdk::WeakRef(env, thread);
  added->os_name = current_thread_name();
  added->os_id = gettid();
  {
    const std::lock_guard lock(mutex_);
    threads_[added.get()] = added;
  }
  current_ = added.get();
  if (runtime_.recorder.schema().is_stored()) give_key(env, *added);
}

void VmThreads::remove_current() {
  if (current_ == nullptr) throw Misuse(JFRNATIVE_ERROR_ORDER, "jfrnative_on_thread_start missed this thread");
  Thread* thread = std::exchange(current_, nullptr);
  std::shared_ptr<Thread> last;  // dropped after the lock is released
  const std::lock_guard lock(mutex_);
  last = std::move(threads_[thread]);
  threads_.erase(thread);
  release(thread->key);
}

void VmThreads::give_key(JNIEnv* env, Thread& thread) {
  Recorder& recorder = runtime_.recorder;
  Key key = 0;
  if (thread.object.get() == nullptr) {
    key = runtime_.host->threads().hold_native(thread.os_name, thread.os_id);
  } else {
    const jdk::LocalFrame frame(env);
    const IdScope scope(recorder.threads(), recorder.threads().current());
    key = runtime_.host->threads().key(env, env->NewLocalRef(thread.object.get()));
    recorder.constants().use(recorder.schema().core().thread, key, Constants::Hold::kYes);
  }
  const std::lock_guard lock(mutex_);
  if (!threads_.contains(&thread) || thread.key != 0) return release(key);
  thread.key = key;
}

void VmThreads::give_keys(jdk::Java java) {
  std::unique_lock lock(mutex_);
  const auto threads = threads_;
  lock.unlock();
  for (const auto& [address, thread] : threads) give_key(java.env(), *thread);
}

void VmThreads::release(Key key) {
  if (key != 0) runtime_.recorder.constants().release(runtime_.recorder.schema().core().thread, key);
}

}  // namespace jfrnative::capi
