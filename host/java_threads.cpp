#include "host/java_threads.h"

#include <unistd.h>

#include "support/native_thread.h"

namespace jfrnative::host {

using jdk::Java;

JavaThreads::Ids::Ids(Java java) : thread_class(java, java.find_class("java/lang/Thread")) {
  jclass type = thread_class.as_class();
  current_thread = java.static_method(type, "currentThread", "()Ljava/lang/Thread;");
  group = java.method(type, "getThreadGroup", "()Ljava/lang/ThreadGroup;");
  is_virtual = java.if_present(java->GetMethodID(type, "isVirtual", "()Z"));
  if (is_virtual != nullptr) carried_class = jdk::GlobalRef(java, java.load_class("java/lang/VirtualThread"));
  // Fields, since the getters can be overridden or ask a security manager.
  id = java.field(type, "tid", "J");
  name = java.field(type, "name", "Ljava/lang/String;");
  jclass group_class = java.find_class("java/lang/ThreadGroup");
  group_name = java.field(group_class, "name", "Ljava/lang/String;");
  group_parent = java.field(group_class, "parent", "Ljava/lang/ThreadGroup;");
}

jobject JavaThreads::current(Java java) const {
  const Ids& ids = ids_.get(java);
  return java.call_static(ids.thread_class.as_class(), ids.current_thread);
}

Key JavaThreads::id_of(Java java, jobject thread) const {
  return thread == nullptr ? 0 : java->GetLongField(thread, ids_.get(java).id);
}

bool JavaThreads::is_virtual(Java java, jobject thread) const {
  return has_virtual_threads(java) && java.call<bool>(thread, ids_.get(java).is_virtual);
}

Key JavaThreads::group_key(Java java, jobject group) {
  if (group == nullptr) return 0;
  const Ids& ids = ids_.get(java);
  const jdk::LocalFrame frame(java);
  return recorder_.constants().intern(recorder_.schema().core().thread_group,
                                      {{"parent", group_key(java, java->GetObjectField(group, ids.group_parent))},
                                       {"name", java.optional_text(java->GetObjectField(group, ids.group_name))}});
}

const ThreadConstants& JavaThreads::thread_constants() {
  std::call_once(prepared_, [&] { thread_constants_.emplace(recorder_.schema()); });
  return *thread_constants_;
}

// All virtual threads are in one group, unless they have ended.
Key JavaThreads::virtual_group(Java java, jobject thread) {
  if (const Key known = virtual_group_) return known;
  const jdk::LocalFrame frame(java);
  const Key group = group_key(java, java.call(thread, ids_.get(java).group));
  if (group == 0) return 0;
  thread_constants().define_unnamed(recorder_.constants(), group);
  return virtual_group_ = group;
}

void JavaThreads::define(Java java, jobject thread, Key key, Constants::Hold hold) {
  const Ids& ids = ids_.get(java);
  const jdk::LocalFrame frame(java);
  const std::optional<std::string> name = java.optional_text(java->GetObjectField(thread, ids.name));
  ThreadConstants::Facts facts{.java_name = name, .is_virtual = is_virtual(java, thread)};
  std::optional<OsFacts> told;
  if (facts.is_virtual) {
    facts.group = virtual_group(java, thread);
  } else {
    facts.group = group_key(java, java.call(thread, ids.group));
    if (ask_vm_) told = ask_vm_(java, thread);
    facts.os_name = told ? Value(told->name) : Value(name);
    facts.os_id = told ? told->id : os_id_of(key);
  }
  thread_constants().define(recorder_.constants(), key, facts, hold);
}

pid_t JavaThreads::os_id_of(Key key) const {
  const std::lock_guard lock(mutex_);
  const auto known = platform_threads_.find(key);
  return known == platform_threads_.end() ? 0 : known->second.os_id;
}

// Returns whether it took a hold.
bool JavaThreads::hold_carried(Java java, jobject thread, Key key) {
  auto* string = static_cast<jstring>(java->GetObjectField(thread, ids_.get(java).name));
  const bool is_named = string == nullptr || java->GetStringLength(string) > 0;
  const Key group = virtual_group(java, thread);
  const bool needs_constant = is_named || group == 0;
  if (needs_constant && !recorder_.constants().use(recorder_.schema().core().thread, key, Constants::Hold::kYes)) {
    const std::optional<std::string> name = java.optional_text(string);
    thread_constants().define(recorder_.constants(), key, {.java_name = name, .group = group, .is_virtual = true},
                              Constants::Hold::kYes);
  }
  java->DeleteLocalRef(string);
  return needs_constant;
}

Key JavaThreads::key(Java java, jobject thread) {
  const Key key = id_of(java, thread);
  if (key != 0 && !recorder_.constants().use(recorder_.schema().core().thread, key)) {
    define(java, thread, key, Constants::Hold::kNo);
  }
  return key;
}

void JavaThreads::remember_name(Java java, jobject thread, Key key, std::optional<pid_t> os_id) {
  const jdk::LocalFrame frame(java);
  auto named = std::make_shared<Named>(
      Named{jdk::WeakRef(java, thread), jdk::WeakRef(java, java->GetObjectField(thread, ids_.get(java).name))});
  const std::lock_guard lock(mutex_);
  if (os_id) platform_threads_[key].os_id = *os_id;
  if (platform_threads_.contains(key)) named.swap(platform_threads_[key].named);
}

void JavaThreads::identify(Java java, ThreadState& state, jobject thread) {
  const Key key = id_of(java, thread);
  if (key == state.key || key == 0) return;  // 0: an attaching thread's object is still being constructed
  const IdScope scope(recorder_.threads(), state);
  const jclass carried = ids_.get(java).carried_class.as_class();
  const bool is_carried = carried != nullptr && java->IsInstanceOf(thread, carried);
  if (!is_carried) {
    remember_name(java, thread, key, state.os_id);
    define(java, thread, key, Constants::Hold::kYes);
  }
  const bool holds_key = !is_carried || hold_carried(java, thread, key);
  release(state);
  state.holds_key = holds_key;
  state.carries_virtual_thread = is_carried;
  // Under the lock, or set_excluded could look for the key just before it is here.
  const std::lock_guard lock(mutex_);
  state.key = key;
  state.excluded = excluded_.contains(key);
}

Key JavaThreads::hold_native(std::string_view name, pid_t os_id) {
  const Key key = next_native_key_--;
  recorder_.constants().define(recorder_.schema().core().thread, key,
                               {{"osName", name}, {"osThreadId", os_id}, {"javaThreadId", 0}}, Constants::Hold::kYes);
  return key;
}

void JavaThreads::identify_native(ThreadState& state) {
  if (state.key != 0) return;
  state.key = hold_native(current_thread_name(), state.os_id);
  state.holds_key = true;
}

void JavaThreads::release(ThreadState& state) {
  const Key key = state.key.exchange(0);
  if (std::exchange(state.holds_key, false)) recorder_.constants().release(recorder_.schema().core().thread, key);
}

void JavaThreads::on_start(Java java, jobject thread) {
  learn_os_id(id_of(java, thread), gettid());
}

void JavaThreads::learn_os_id(Key key, pid_t os_id) {
  const std::lock_guard lock(mutex_);
  platform_threads_[key].os_id = os_id;
}

void JavaThreads::on_end(Key key) {
  std::shared_ptr<Named> last;  // dropped after the lock is released
  const std::lock_guard lock(mutex_);
  last = std::move(platform_threads_[key].named);
  platform_threads_.erase(key);
  excluded_.erase(key);
}

void JavaThreads::refresh_names(Java java) {
  std::vector<std::pair<Key, std::shared_ptr<Named>>> all;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& [key, known] : platform_threads_) {
      if (known.named) all.emplace_back(key, known.named);
    }
  }
  for (const auto& [key, named] : all) {
    const jdk::LocalFrame frame(java);
    jobject thread = java->NewLocalRef(named->thread.get());
    if (thread == nullptr || named->name.is(java, java->GetObjectField(thread, ids_.get(java).name))) continue;
    remember_name(java, thread, key, std::nullopt);
    define(java, thread, key, Constants::Hold::kNo);
  }
}

void JavaThreads::set_excluded(Key key, bool excluded) {
  const std::lock_guard lock(mutex_);
  if (excluded) {
    excluded_.insert(key);
  } else {
    excluded_.erase(key);
  }
  recorder_.threads().for_each([&](ThreadState& state) {
    if (state.key == key) state.excluded = excluded;
  });
}

bool JavaThreads::is_excluded(Key key) const {
  const std::lock_guard lock(mutex_);
  return excluded_.contains(key);
}

}  // namespace jfrnative::host
