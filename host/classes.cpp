#include "host/classes.h"

#include <algorithm>

namespace jfrnative::host {
namespace {

using jdk::Java;

// The value of a java.util.Optional, or null.
jobject or_null(Java java, jobject optional) {
  return java.object_field(optional, "value", "Ljava/lang/Object;");
}

std::optional<std::string> module_location(Java java, jobject module, jobject name) {
  jobject layer = java.call(module, "getLayer", "()Ljava/lang/ModuleLayer;");
  if (layer == nullptr) return std::nullopt;
  jobject configuration = java.call(layer, "configuration", "()Ljava/lang/module/Configuration;");
  jobject resolved =
      or_null(java, java.call(configuration, "findModule", "(Ljava/lang/String;)Ljava/util/Optional;", name));
  if (resolved == nullptr) return std::nullopt;
  jobject reference = java.call(resolved, "reference", "()Ljava/lang/module/ModuleReference;");
  jobject uri = or_null(java, java.call(reference, "location", "()Ljava/util/Optional;"));
  return uri == nullptr ? std::nullopt : java.optional_text(java.call(uri, "toString", "()Ljava/lang/String;"));
}

}  // namespace

Classes::Ids::Ids(Java java) {
  jclass type = java.find_class("java/lang/Class");
  modifiers = java.method(type, "getModifiers", "()I");
  loader = java.method(type, "getClassLoader0", "()Ljava/lang/ClassLoader;");  // asks no security manager
  module = java.method(type, "getModule", "()Ljava/lang/Module;");
  package_name = java.method(type, "getPackageName", "()Ljava/lang/String;");
  is_primitive = java.method(type, "isPrimitive", "()Z");
  component_type = java.method(type, "getComponentType", "()Ljava/lang/Class;");
  is_hidden = java.if_present(java->GetMethodID(type, "isHidden", "()Z"));
  is_exported = java.method(java.find_class("java/lang/Module"), "isExported", "(Ljava/lang/String;)Z");
}

Classes::Entry Classes::entry(Java java, jclass type) {
  return classes_.find_or_add(
      java, type, [&] { return describe(java, type); },
      [&](const ClassInfo& lost) { recorder_.constants().release(recorder_.schema().core().java_class, lost.key); });
}

ClassInfo Classes::describe(Java java, jclass type) {
  const Ids& ids = ids_.get(java);
  const jdk::LocalFrame frame(java);
  std::optional<Facts> facts = ask_vm_ ? ask_vm_(java, type) : std::nullopt;
  if (!facts) {
    facts = {java.class_name(type), java.call<jint>(type, ids.modifiers),
             ids.is_hidden != nullptr && java.call<bool>(type, ids.is_hidden)};
  }
  ClassInfo info{.name = std::move(facts->name), .is_hidden = facts->is_hidden};
  info.key = recorder_.constants().add(recorder_.schema().core().java_class,
                                       {{"classLoader", loader_key(java, java.call(type, ids.loader))},
                                        {"name", info.name},
                                        {"package", package_of(java, type)},
                                        {"modifiers", facts->modifiers},
                                        {"hidden", info.is_hidden}},
                                       Constants::Hold::kYes);
  return info;
}

Key Classes::package_of(Java java, jclass type) {
  const Ids& ids = ids_.get(java);
  const jdk::LocalFrame frame(java, 300);  // an array has up to 255 dimensions
  while (auto* component = java.call<jclass>(type, ids.component_type)) type = component;
  if (java.call<bool>(type, ids.is_primitive)) return 0;
  return package_key(java, java.call(type, ids.module), java.call<jstring>(type, ids.package_name));
}

Key Classes::package_key(Java java, jobject module, jstring name) {
  std::string path = java.text(name);
  if (path.empty()) return 0;
  std::ranges::replace(path, '.', '/');
  return recorder_.constants().intern(recorder_.schema().core().package,
                                      {{"name", path},
                                       {"module", module_key(java, module)},
                                       {"exported", java.call<bool>(module, ids_.get(java).is_exported, name)}});
}

template <typename Make>
Key Classes::held_key(Java java, jdk::WeakMap<Key>& map, const Type& pool, jobject object, Make make) {
  const jdk::LocalFrame frame(java);
  return map.find_or_add(java, object, make, [&](Key lost) { recorder_.constants().release(pool, lost); })->value;
}

Key Classes::loader_key(Java java, jobject loader) {
  const Type& pool = recorder_.schema().core().class_loader;
  if (loader == nullptr) return recorder_.constants().intern(pool, {{"name", "bootstrap"}});
  return held_key(java, loaders_, pool, loader, [&] {
    // Unlike getName, it is final. A subclass may have a method of this name too.
    jmethodID name = java.method(java.find_class("java/lang/ClassLoader"), "name", "()Ljava/lang/String;");
    return recorder_.constants().add(pool,
                                     {{"type", class_key(java, java->GetObjectClass(loader))},
                                      {"name", java.optional_text(java.call(loader, name))}},
                                     Constants::Hold::kYes);
  });
}

Key Classes::module_key(Java java, jobject module) {
  if (module == nullptr) return 0;
  return held_key(java, modules_, recorder_.schema().core().module, module,
                  [&] { return describe_module(java, module); });
}

Key Classes::describe_module(Java java, jobject module) {
  jobject name = java.call(module, "getName", "()Ljava/lang/String;");
  std::optional<std::string> version;
  std::optional<std::string> location;
  if (name != nullptr) {
    jobject descriptor = java.call(module, "getDescriptor", "()Ljava/lang/module/ModuleDescriptor;");
    version = java.optional_text(or_null(java, java.call(descriptor, "rawVersion", "()Ljava/util/Optional;")));
    location = module_location(java, module, name);
  }
  // The getter asks a security manager, and an image hides the field.
  const Key loader =
      loader_key(java, jdk::in_native_image ? java.call(module, "getClassLoader", "()Ljava/lang/ClassLoader;")
                                            : java.object_field(module, "loader", "Ljava/lang/ClassLoader;"));
  return recorder_.constants().add(
      recorder_.schema().core().module,
      {{"name", java.optional_text(name)}, {"version", version}, {"location", location}, {"classLoader", loader}},
      Constants::Hold::kYes);
}

std::vector<Classes::Entry> Classes::release_unloaded(Java java) {
  const CoreTypes& core = recorder_.schema().core();
  Constants& constants = recorder_.constants();
  for (const auto& gone : loaders_.remove_collected(java)) constants.release(core.class_loader, gone->value);
  for (const auto& gone : modules_.remove_collected(java)) constants.release(core.module, gone->value);
  std::vector<Entry> unloaded = classes_.remove_collected(java);
  for (const Entry& gone : unloaded) constants.release(core.java_class, gone->value.key);
  return unloaded;
}

}  // namespace jfrnative::host
