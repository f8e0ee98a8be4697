#include "jdk/event_classes.h"

#include "support/unicode.h"

namespace jfrnative::jdk {

StateField::StateField(Java java) {
  const bool has_handlers = java.load_class("jdk/jfr/internal/handlers/EventHandler") != nullptr;
  name = has_handlers ? "eventHandler" : "eventConfiguration";
  descriptor =
      has_handlers ? "Ljdk/jfr/internal/handlers/EventHandler;" : "Ljdk/jfr/internal/event/EventConfiguration;";
}

EventClasses::Place EventClasses::place(Java java, std::string_view name, jobject loader) const {
  return {from_modified_utf8(name), loader == nullptr ? 0 : identity_.get(java).of(java, loader) | 1};
}

void EventClasses::define(Java java, std::string_view name, jobject loader, std::shared_ptr<Definition> definition) {
  definition->loader = WeakRef(java, loader);
  Place key = place(java, name, loader);
  std::unique_lock lock(mutex_);
  definitions_.emplace(std::move(key), std::move(definition));
  // Nothing else purges them while no recording runs.
  if (definitions_.size() < purge_at_) return;
  lock.unlock();
  forget_unloaded_definitions(java);
}

void EventClasses::forget_boot_definition(std::string_view name) {
  const std::lock_guard lock(mutex_);
  definitions_.erase({std::string(name), 0});
}

void EventClasses::forget_unloaded_definitions(Java java) {
  std::unique_lock lock(mutex_);
  const auto all = definitions_;  // so that no reference is dropped under the lock
  lock.unlock();
  HashSet<const Definition*> unloaded;
  for (const auto& [key, definition] : all) {
    if (definition->loader.was_collected(java)) unloaded.insert(definition.get());
  }
  const std::lock_guard relock(mutex_);
  std::erase_if(definitions_, [&](const auto& entry) { return unloaded.contains(entry.second.get()); });
  purge_at_ = kLeastPurged + 2 * definitions_.size();
}

bool EventClasses::has_name(std::string_view name) const {
  const Place first{from_modified_utf8(name), 0};
  const std::lock_guard lock(mutex_);
  const auto found = definitions_.lower_bound(first);
  return found != definitions_.end() && found->first.first == first.first;
}

std::shared_ptr<const EventClasses::Definition> EventClasses::definition(Java java, std::string_view name,
                                                                         jobject loader) const {
  if (!has_name(name)) return nullptr;    // which spares other classes a call to Java
  if (in_native_image) loader = nullptr;  // where a name stands for one class
  const Place key = place(java, name, loader);
  std::vector<std::shared_ptr<const Definition>> candidates;
  {
    const std::lock_guard lock(mutex_);
    for (auto [next, end] = definitions_.equal_range(key); next != end; ++next) candidates.push_back(next->second);
  }
  // Oldest first: a second attempt to define a class in one loader fails after we have seen it.
  for (const auto& candidate : candidates) {
    if (loader == nullptr || candidate->loader.is(java, loader)) return candidate;
  }
  return nullptr;
}

std::shared_ptr<const EventClasses::Definition> EventClasses::definition(Java java, jclass type) const {
  const LocalFrame frame(java);
  return definition(java, java.class_name(type), java.call(type, "getClassLoader0", "()Ljava/lang/ClassLoader;"));
}

jlong EventClasses::type_id(Java java, jclass type) {
  const auto assign = [&] {
    const auto known = definition(java, type);
    return known ? known->type_id : new_type_id();
  };
  return type_ids_.find_or_add(java, type, assign)->value;
}

jobject EventClasses::state(Java java, jclass type) const {
  auto entry = states_.find(java, type);
  if (!entry) {
    // Java counts on us to initialise the class, which registers it. Looking a method up does that.
    java.method(type, "getClass", "()Ljava/lang/Class;");
    entry = states_.find(java, type);
  }
  if (!entry) return nullptr;
  const State& state = entry->value;
  return state.field != nullptr ? java->GetStaticObjectField(type, state.field)
                                : java->NewLocalRef(state.stand_in.get());
}

jfieldID EventClasses::find_state_field(Java java, jclass type) const {
  const LocalFrame frame(java);
  const StateField& wanted = state_field(java);
  jfieldID field = java.if_present(java->GetStaticFieldID(type, wanted.name, wanted.descriptor));
  if (field == nullptr) field = java.if_present(java->GetStaticFieldID(type, wanted.name, StateField::kUntyped));
  if (field == nullptr) return nullptr;
  // The look-up finds a superclass's too.
  jobject reflected = java.checked(java->ToReflectedField(type, field, JNI_TRUE));
  return java->IsSameObject(java.call(reflected, "getDeclaringClass", "()Ljava/lang/Class;"), type) ? field : nullptr;
}

bool EventClasses::set_state(Java java, jclass type, jobject state, jlong type_id) {
  const auto entry = states_.find_or_add(java, type, [&] {
    jfieldID field = find_state_field(java, type);
    return State{field, GlobalRef(java, field == nullptr ? state : nullptr), type_id};
  });
  if (entry->value.field != nullptr) java->SetStaticObjectField(type, entry->value.field, state);
  return entry->value.field != nullptr;
}

bool EventClasses::lacks_members(Java java, jclass type) const {
  const auto entry = states_.find(java, type);
  return entry && entry->value.field == nullptr;
}

jobject EventClasses::list(Java java) const {
  auto entries = states_.entries();
  jobject list = java.construct("java/util/ArrayList", "(I)V", static_cast<jint>(entries.size()));
  jmethodID add = java.method(java->GetObjectClass(list), "add", "(Ljava/lang/Object;)Z");
  for (const auto& entry : entries) {
    jobject type = java->NewLocalRef(entry->object.get());
    if (type == nullptr) continue;
    java.call<bool>(list, add, type);
    java->DeleteLocalRef(type);
  }
  return list;
}

jlong EventClasses::count_unloaded(Java java, const std::function<void(jlong)>& on_unloaded) {
  const auto unloaded = states_.remove_collected(java);
  for (const auto& entry : unloaded) on_unloaded(entry->value.type_id);
  if (!unloaded.empty()) {
    type_ids_.remove_collected(java);
    forget_unloaded_definitions(java);
  }
  return unloaded_ += std::ssize(unloaded);
}

}  // namespace jfrnative::jdk
