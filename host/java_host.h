#pragma once

#include <atomic>

#include "host/classes.h"
#include "host/java_threads.h"
#include "jdk/event_writers.h"
#include "jdk/upcalls.h"
#include "recorder/host.h"

namespace jfrnative::host {

// What is common to every VM, through JNI alone. Subclasses walk stacks.
class JavaHost : public Host {
 public:
  JavaHost(JavaVM* vm, Recorder& recorder) : vm_(vm), recorder_(recorder) {}

  Recorder& recorder() { return recorder_; }
  Classes& classes() { return classes_; }
  JavaThreads& threads() { return threads_; }
  jdk::EventWriters& writers() { return writers_; }
  const jdk::Lazy<jdk::Upcalls>& upcalls() const { return upcalls_; }

  // Before anything records, since a look-up that fails makes an Error which a recording would show.
  virtual void look_up_ids(jdk::Java java);

  // The way in calls this if it will call on_thread_end for every Java thread. Otherwise we look for ended ones.
  void expect_thread_ends() { sees_thread_ends_ = true; }
  bool sees_thread_ends() const { return sees_thread_ends_; }
  // On the ending thread.
  void on_thread_end(jdk::Java java, jobject thread);
  // Frees what ended threads left, and starts a sweep if one is due. Cheap while there is nothing to do.
  void keep_house(jdk::Java java);
  void remove_ended_threads(jdk::Java java, bool only_if_many);

  // Before and after classes are redefined: what is cached about their methods may be out of date.
  virtual void on_redefinition() {}

  // As Stacks::current, for a caller that has its JNIEnv: asking the VM for it is a tenth of a known stack's cost.
  Key stack_key(jdk::Java java, ThreadState& thread, int skip, int64_t filter) {
    const LentEnv lent(java, thread);
    return recorder_.stacks().current(*this, thread, skip, filter);
  }

  void identify(ThreadState& thread) final {
    if (thread.key.load(std::memory_order_relaxed) == 0 || !identity_is_fixed_) identify_slowly(thread);
  }
  void revoke_blocks() final;
  void forget_keys() final;

 protected:
  std::optional<jdk::Java> java() const { return jdk::Java::of_current_thread(vm_); }
  // Of the calling thread; null if the VM does not know it.
  JNIEnv* env_of(const ThreadState& thread) const {
    if (thread.host_data != nullptr) return static_cast<JNIEnv*>(thread.host_data);
    const std::optional<jdk::Java> asked = java();
    return asked ? asked->env() : nullptr;
  }
  virtual jobject current_thread(jdk::Java java) { return threads_.current(java); }
  virtual void on_unloaded(const std::vector<Classes::Entry>& unloaded) = 0;

 private:
  // For one call only, since a thread that detaches and attaches again gets another JNIEnv.
  class LentEnv {
   public:
    LentEnv(jdk::Java java, ThreadState& thread) : thread_(thread) { thread.host_data = java.env(); }
    LentEnv(const LentEnv&) = delete;
    LentEnv& operator=(const LentEnv&) = delete;
    ~LentEnv() { thread_.host_data = nullptr; }

   private:
    ThreadState& thread_;
  };

  void identify_slowly(ThreadState& thread);
  void finish(jdk::Java java, ThreadState& thread);

  JavaVM* vm_;
  Recorder& recorder_;
  Classes classes_{recorder_};
  JavaThreads threads_{recorder_};
  jdk::EventWriters writers_{recorder_};
  jdk::Lazy<jdk::Upcalls> upcalls_;
  std::atomic<bool> sees_thread_ends_ = false;
  std::atomic<bool> identity_is_fixed_ = false;  // one Java thread for each of the OS's, from start to end
  std::atomic<size_t> many_threads_ = 64;
};

}  // namespace jfrnative::host
