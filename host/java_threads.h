#pragma once

#include <memory>
#include <mutex>

#include "jdk/references.h"
#include "recorder/recorder.h"
#include "recorder/thread_constants.h"

namespace jfrnative::host {

// Gives threads their constants, and knows which are excluded from recordings. A Java thread's key is its id.
// Thread-safe. Whatever makes a key needs an IdScope.
class JavaThreads {
 public:
  struct OsFacts {
    std::string name;
    int64_t id;
  };
  using AskVm = std::function<std::optional<OsFacts>(jdk::Java, jobject)>;

  explicit JavaThreads(Recorder& recorder) : recorder_(recorder) {}

  // For a VM that can tell, before anything records.
  void ask_first(AskVm ask) { ask_vm_ = std::move(ask); }

  bool has_virtual_threads(jdk::Java java) const { return ids_.get(java).is_virtual != nullptr; }
  jobject current(jdk::Java java) const;
  // Without making sure that the constant is there.
  Key id_of(jdk::Java java, jobject thread) const;
  // Of any thread, whether it runs or not.
  Key key(jdk::Java java, jobject thread);

  // Gives the calling thread's state the identity of `thread`, which it runs.
  void identify(jdk::Java java, ThreadState& state, jobject thread);
  // For a thread that the VM does not know.
  void identify_native(ThreadState& state);
  Key hold_native(std::string_view name, pid_t os_id);
  // On the thread itself, so that others can give its id in the OS.
  void on_start(jdk::Java java, jobject thread);
  // For a thread that started before we could see it.
  void learn_os_id(Key key, pid_t os_id);
  void on_end(Key key);
  void release(ThreadState& state);
  // Takes in the new names of the threads that have recorded.
  void refresh_names(jdk::Java java);

  void set_excluded(Key key, bool excluded);
  bool is_excluded(Key key) const;

 private:
  struct Ids {
    explicit Ids(jdk::Java java);

    jdk::GlobalRef thread_class;
    jdk::GlobalRef carried_class;  // of virtual threads that move between carriers
    jmethodID current_thread, group, is_virtual;
    jfieldID id, name, group_name, group_parent;
  };
  struct Named {
    jdk::WeakRef thread;
    jdk::WeakRef name;
  };
  struct PlatformThread {
    pid_t os_id = 0;
    std::shared_ptr<Named> named;  // once it has recorded
  };

  bool is_virtual(jdk::Java java, jobject thread) const;
  void define(jdk::Java java, jobject thread, Key key, Constants::Hold hold);
  bool hold_carried(jdk::Java java, jobject thread, Key key);
  pid_t os_id_of(Key key) const;
  const ThreadConstants& thread_constants();
  Key virtual_group(jdk::Java java, jobject thread);
  void remember_name(jdk::Java java, jobject thread, Key key, std::optional<pid_t> os_id);
  Key group_key(jdk::Java java, jobject group);

  Recorder& recorder_;
  jdk::Lazy<Ids> ids_;
  AskVm ask_vm_;
  std::once_flag prepared_;
  std::optional<ThreadConstants> thread_constants_;
  std::atomic<Key> next_native_key_ = INT32_MAX;  // counts down: some readers keep keys in 32 bits
  std::atomic<Key> virtual_group_ = 0;

  mutable std::mutex mutex_;
  HashMap<Key, PlatformThread> platform_threads_;
  HashSet<Key> excluded_;
};

}  // namespace jfrnative::host
