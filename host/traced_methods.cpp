#include "host/traced_methods.h"

#include <algorithm>

#include "support/unicode.h"

namespace jfrnative::host {
namespace {

bool any_modification(std::span<const jdk::TracedMethod> methods, int bits) {
  return std::ranges::any_of(methods, [&](const jdk::TracedMethod& known) { return (known.modification & bits) != 0; });
}

}  // namespace

std::vector<jdk::TracedMethod> TracedMethods::choose(jdk::Java java, jobject module, const std::string& class_name,
                                                     std::span<const classfile::ChosenMethod> chosen) {
  const auto entry = modules_.find_or_add(java, module, [] { return ClassesByName(); });
  std::unique_lock lock(mutex_);
  if (chosen.empty() && !entry->value.contains(class_name)) return {};
  Methods& known = entry->value[class_name];
  if (known.empty()) class_count_++;
  const jlong first_id = known.empty() ? next_class_id_++ << jdk::kMethodIndexBits : known.front().id;
  HashMap<std::string, size_t> indices;
  for (jdk::TracedMethod& earlier : known) {
    earlier.modification = 0;
    indices.emplace(earlier.method.name + earlier.method.descriptor, indices.size());
  }
  for (const classfile::ChosenMethod& next : chosen) {
    const size_t index = indices.emplace(next.method.name + next.method.descriptor, known.size()).first->second;
    if (index == known.size()) known.push_back({next, first_id + static_cast<jlong>(index)});
    known[index].modification = next.modification;
  }
  Methods result = known;
  const bool has_grown = class_count_ > many_classes_;
  lock.unlock();
  if (has_grown) set_unloaded_aside(java);
  return result;
}

void TracedMethods::define_constants(Key owner, std::span<const jdk::TracedMethod> methods) {
  const Type& pool = recorder_.schema().core().method;
  const std::lock_guard lock(mutex_);
  for (const jdk::TracedMethod& traced : methods) {
    if (recorder_.constants().use(pool, traced.id)) continue;
    recorder_.constants().define(pool, traced.id,
                                 {{"type", owner},
                                  {"name", from_modified_utf8(traced.method.name)},
                                  {"descriptor", from_modified_utf8(traced.method.descriptor)},
                                  {"modifiers", traced.method.access},
                                  {"hidden", false}},
                                 Constants::Hold::kYes);
  }
}

HashSet<std::string> TracedMethods::modified_class_names() const {
  const auto modules = modules_.entries();
  HashSet<std::string> names;
  const std::lock_guard lock(mutex_);
  for (const auto& module : modules) {
    for (const auto& [name, methods] : module->value) {
      if (any_modification(methods, ~0)) names.insert(name);
    }
  }
  return names;
}

void TracedMethods::release(const Methods& methods) {
  for (const jdk::TracedMethod& traced : methods) {
    recorder_.constants().release(recorder_.schema().core().method, traced.id);
  }
}

void TracedMethods::set_unloaded_aside(jdk::Java java) {
  const auto modules = modules_.remove_collected(java);
  const std::lock_guard lock(mutex_);
  for (const auto& module : modules) {
    class_count_ -= module->value.size();
    for (const auto& [name, methods] : module->value) {
      if (any_modification(methods, jdk::kTimingModification)) {
        unloaded_.push_back(methods);
      } else {
        release(methods);
      }
    }
  }
  many_classes_ = 64 + 2 * class_count_;
}

std::vector<jlong> TracedMethods::drain_unloaded(jdk::Java java) {
  set_unloaded_aside(java);
  std::vector<jlong> ids;
  const std::lock_guard lock(mutex_);
  for (const Methods& methods : unloaded_and_reported_) {
    ids.push_back(methods.front().id >> jdk::kMethodIndexBits);
    release(methods);
  }
  unloaded_and_reported_ = std::exchange(unloaded_, {});
  return ids;
}

}  // namespace jfrnative::host
