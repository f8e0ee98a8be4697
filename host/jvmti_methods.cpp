#include "host/jvmti_methods.h"

#include <algorithm>

#include "host/jvmti.h"

namespace jfrnative::host {
namespace {

constexpr jint kNativeModifier = 0x0100;

int32_t line_at(const std::vector<jvmtiLineNumberEntry>& lines, jlocation location) {
  const auto after = std::ranges::upper_bound(lines, location, {}, &jvmtiLineNumberEntry::start_location);
  return after == lines.begin() ? -1 : std::prev(after)->line_number;
}

}  // namespace

bool JvmtiMethods::is_hidden(jmethodID id, const ClassInfo& owner) const {
  const hotspot::Methods* vm_methods = vm_methods_;
  return owner.has_only_hidden_methods() || (vm_methods != nullptr && vm_methods->is_hidden(id));
}

std::unique_ptr<JvmtiMethods::Method> JvmtiMethods::describe(jdk::Java java, jmethodID id) {
  const jdk::LocalFrame frame(java);
  jclass type = nullptr;
  jint modifiers = 0;
  JvmtiMemory<char> name(jvmti_);
  JvmtiMemory<char> descriptor(jvmti_);
  if (jvmti_->GetMethodDeclaringClass(id, &type) != JVMTI_ERROR_NONE ||
      jvmti_->GetMethodName(id, name.out(), descriptor.out(), nullptr) != JVMTI_ERROR_NONE ||
      jvmti_->GetMethodModifiers(id, &modifiers) != JVMTI_ERROR_NONE) {
    return nullptr;
  }
  auto method = std::make_unique<Method>();
  method->owner = classes_.entry(java, type);
  method->is_native = (modifiers & kNativeModifier) != 0;
  const ClassInfo& owner = method->owner->value;
  method->info = {.class_name = owner.name, .name = name.text()};
  method->info.key = recorder_.constants().intern(recorder_.schema().core().method,
                                                  {{"type", owner.key},
                                                   {"name", method->info.name},
                                                   {"descriptor", descriptor.text()},
                                                   {"modifiers", modifiers},
                                                   {"hidden", is_hidden(id, owner)}},
                                                  Constants::Hold::kYes);
  return method;
}

bool JvmtiMethods::learn(jdk::Java java, jmethodID id) {
  const Version before = version(id);
  std::unique_ptr<Method> fresh = describe(java, id);
  if (!fresh) return false;
  jint count = 0;
  JvmtiMemory<jvmtiLineNumberEntry> table(jvmti_);
  if (jvmti_->GetLineNumberTable(id, &count, table.out()) != JVMTI_ERROR_NONE) count = 0;
  std::vector<jvmtiLineNumberEntry> lines(table.get(), table.get() + count);
  std::ranges::stable_sort(lines, {}, &jvmtiLineNumberEntry::start_location);

  const std::lock_guard lock(mutex_);
  std::unique_ptr<Method>& method = methods_[id];
  if (method) {
    recorder_.constants().release(recorder_.schema().core().method, fresh->info.key);
  } else {
    method = std::move(fresh);
  }
  method->lines = std::move(lines);
  method->version = before;
  return true;
}

void JvmtiMethods::resolve(jdk::Java java, std::span<const RawFrame> raw, std::vector<Frame>& frames) {
  std::unique_lock lock(mutex_);
  for (const RawFrame& frame : raw) {
    auto known = methods_.find(frame.method);
    if (known == methods_.end() || known->second->version != version(frame.method)) {
      lock.unlock();
      const bool is_loaded = learn(java, frame.method);
      lock.lock();
      known = methods_.find(frame.method);
      if (!is_loaded || known == methods_.end()) continue;
    }
    const Method& method = *known->second;
    const int32_t index = std::max(frame.bytecode_index, 0);
    frames.push_back(
        {&method.info, line_at(method.lines, index), index, method.is_native ? FrameType::kNative : frame.type});
  }
}

Key JvmtiMethods::key(jdk::Java java, jmethodID method) {
  std::vector<Frame> frames;
  resolve(java, std::array{RawFrame{method, 0, FrameType::kUnknown}}, frames);
  return frames.empty() ? 0 : frames.front().method->key;
}

void JvmtiMethods::on_unloaded(const std::vector<Classes::Entry>& unloaded) {
  HashSet<Key> gone;
  for (const Classes::Entry& entry : unloaded) gone.insert(entry->value.key);
  std::vector<std::unique_ptr<Method>> earlier;  // dropped after the lock is released
  const std::lock_guard lock(mutex_);
  earlier.swap(last_unloaded_);
  if (gone.empty()) return;
  for (auto next = methods_.begin(); next != methods_.end();) {
    if (!gone.contains(next->second->owner->value.key)) {
      ++next;
      continue;
    }
    recorder_.constants().release(recorder_.schema().core().method, next->second->info.key);
    last_unloaded_.push_back(std::move(next.value()));
    next = methods_.erase(next);
  }
}

}  // namespace jfrnative::host
