#include "jdk/event_rewriter.h"

#include <algorithm>
#include <array>

#include "classfile/event_class.h"
#include "jdk/jfr_module.h"
#include "support/error.h"

namespace jfrnative::jdk {
namespace {

constexpr std::string_view kRootEventClass = "jdk/internal/event/Event";

bool is_in_jdk_package(std::string_view name) {
  constexpr std::array<std::string_view, 5> kPrefixes{"java/", "jdk/", "sun/", "com/sun/", "javax/"};
  return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

// Spares us from loading the superclass, which early in the VM's start may not be safe either.
bool cannot_be_event(const classfile::ClassNames& names, jobject loader) {
  const std::string_view super = names.super_name;
  if (super.empty() || super.starts_with("java/")) return true;
  return loader == nullptr && is_in_jdk_package(super) && !super.starts_with("jdk/jfr/") &&
         !super.starts_with("jdk/internal/event/");
}

// The VM loads a superclass only after its hooks have run, so we do it here. A class that is its own ancestor would
// bring us back without end; it is left for the VM to reject.
jclass load_superclass(Java java, const classfile::ClassNames& names, jobject loader) {
  struct Loading {
    std::string_view name;
    jobject loader;
    const Loading* outer;
  };
  static constinit thread_local const Loading* innermost = nullptr;
  for (const Loading* loading = innermost; loading != nullptr; loading = loading->outer) {
    if (loading->name == names.name && java->IsSameObject(loading->loader, loader)) return nullptr;
  }
  struct Entered : Loading {
    ~Entered() { innermost = outer; }
  } const entered{{names.name, loader, innermost}};
  innermost = &entered;
  return java.load_class(names.super_name, loader);
}

Bytes open_event_class(ByteView class_file) {
  return classfile::report_event_method_calls(classfile::remove_final_from_methods(class_file), kMissedEventsClass);
}

}  // namespace

std::optional<classfile::ClassNames> names_if_sound(ByteView class_file) {
  try {
    return classfile::read_names(class_file);
  } catch (const Error&) {
    return std::nullopt;  // the VM will say what is wrong with it
  }
}

Bytes EventRewriter::add_members(Java java, const EventClasses::Definition& definition, ByteView class_file) {
  const StateField& field = classes_.state_field(java);
  const char* descriptor = definition.registered ? field.descriptor : StateField::kUntyped;
  return classfile::add_event_members(class_file, {field.name, descriptor, definition.registered.value_or(false)});
}

std::optional<Bytes> EventRewriter::on_load(Java java, jobject loader, ByteView class_file) {
  const std::optional<classfile::ClassNames> names = names_if_sound(class_file);
  if (!names || cannot_be_event(*names, loader)) return std::nullopt;
  const LocalFrame frame(java);
  jclass superclass = load_superclass(java, *names, loader);
  if (superclass == nullptr) return std::nullopt;
  std::shared_ptr<const EventClasses::Definition> parent;
  if (names->super_name != kRootEventClass) {
    if (classes_.has_name(names->super_name)) parent = classes_.definition(java, superclass);
    if (!parent) return std::nullopt;
  }

  const classfile::EventTraits traits = classfile::read_event_traits(class_file);
  auto definition = std::make_shared<EventClasses::Definition>();
  definition->type_id = classes_.new_type_id();
  definition->registered = traits.registered || !parent ? traits.registered : parent->registered;
  definition->is_excluded = traits.declares_event_method && !traits.is_abstract;

  std::optional<Bytes> result;
  if (names->name == kEventClass && loader == nullptr) {
    result = open_event_class(class_file);
  } else if (!traits.is_abstract && !definition->is_excluded) {
    if (!traits.has_event_members) result = add_members(java, *definition, class_file);
    definition->has_members = true;
    if (const bool force = eager_; force || recording_) {
      const ByteView plain = result ? *result : class_file;
      Bytes bodies =
          upcalls_.get(java).instrument_at_load(java, definition->type_id, force, superclass, loader == nullptr, plain);
      definition->is_instrumented = !std::ranges::equal(bodies, plain);
      result = std::move(bodies);
    }
  }
  classes_.define(java, names->name, loader, std::move(definition));
  return result;
}

std::optional<Bytes> EventRewriter::on_redefine(Java java, jobject loader, ByteView class_file) {
  const std::optional<classfile::ClassNames> names = names_if_sound(class_file);
  const auto definition = names ? classes_.definition(java, names->name, loader) : nullptr;
  if (!definition) return std::nullopt;
  if (names->name == kEventClass) return open_event_class(class_file);
  if (!definition->has_members || classfile::read_event_traits(class_file).has_event_members) return std::nullopt;
  return add_members(java, *definition, class_file);
}

}  // namespace jfrnative::jdk
