#include "host/heap/class_fields.h"

#include <algorithm>

namespace jfrnative::host {
namespace {

// JVMTI refuses these two for a class that is not prepared, which then has neither instances nor values.
std::vector<jfieldID> declared_fields(jvmtiEnv* jvmti, jclass type) {
  jint count = 0;
  JvmtiMemory<jfieldID> fields(jvmti);
  if (jvmti->GetClassFields(type, &count, fields.out()) != JVMTI_ERROR_NONE) return {};
  return {fields.get(), fields.get() + count};
}

void add_interfaces(jdk::Java java, jvmtiEnv* jvmti, jclass type, std::vector<jclass>& all) {
  jint count = 0;
  JvmtiMemory<jclass> direct(jvmti);
  if (jvmti->GetImplementedInterfaces(type, &count, direct.out()) != JVMTI_ERROR_NONE) return;
  for (jclass one : std::span(direct.get(), count)) {
    if (std::ranges::any_of(all, [&](jclass known) { return java->IsSameObject(known, one); })) continue;
    all.push_back(one);
    add_interfaces(java, jvmti, one, all);
  }
}

}  // namespace

// The numbers count the fields of every interface first, and then those of each class from Object down.
ClassFields::ClassFields(jdk::Java java, jvmtiEnv* jvmti, jclass type) {
  constexpr jint kRoomForSupertypes = 256;
  const jdk::LocalFrame frame(java, kRoomForSupertypes);
  std::vector<jclass> lineage;
  std::vector<jclass> interfaces;
  for (; type != nullptr; type = java->GetSuperclass(type)) {
    lineage.insert(lineage.begin(), type);
    add_interfaces(java, jvmti, type, interfaces);
  }
  for (jclass one : interfaces) first_number_ += static_cast<jint>(declared_fields(jvmti, one).size());
  for (jclass owner : lineage) {
    for (jfieldID id : declared_fields(jvmti, owner)) {
      JvmtiMemory<char> name(jvmti);
      JvmtiMemory<char> descriptor(jvmti);
      jint modifiers = 0;
      jvmti->GetFieldName(owner, id, name.out(), descriptor.out(), nullptr);
      jvmti->GetFieldModifiers(owner, id, &modifiers);
      fields_.push_back({id, name.text(), descriptor.text(), modifiers});
    }
  }
}

const FieldInfo* ClassFields::numbered(jint number) const {
  return number >= first_number_ && number - first_number_ < std::ssize(fields_) ? &fields_[number - first_number_]
                                                                                 : nullptr;
}

const FieldInfo* ClassFields::named(std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &FieldInfo::name);
  return found == fields_.end() ? nullptr : &*found;
}

}  // namespace jfrnative::host
