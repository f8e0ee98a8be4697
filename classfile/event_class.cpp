#include "classfile/event_class.h"

#include <algorithm>

#include "classfile/annotations.h"
#include "classfile/class_file.h"
#include "classfile/code.h"

namespace jfrnative::classfile {
namespace {

struct EventMethod {
  std::string_view name;
  std::string_view descriptor;
};
constexpr EventMethod kEventMethods[] = {
    {"begin", "()V"}, {"end", "()V"}, {"commit", "()V"}, {"isEnabled", "()Z"}, {"shouldCommit", "()Z"}};
constexpr std::string_view kTimeFields[] = {"startTime", "duration"};
constexpr uint16_t kFirstVersionWithClassLiterals = 49;

std::optional<bool> read_registered(const ClassFile& event) {
  for (const Annotation& annotation : read_annotations(event.pool, event.attributes)) {
    if (annotation.type != "Ljdk/jfr/Registered;") continue;
    for (const Annotation::Element& element : annotation.elements) {
      if (element.name == "value" && element.kind == 'Z') return event.pool.integer(element.constant) != 0;
    }
    // HotSpot goes on to the superclass for a bare @Registered, although its default is true.
  }
  return std::nullopt;
}

void push_own_class(ClassFile& event, Writer& code) {
  if (event.major_version >= kFirstVersionWithClassLiterals) {
    code.u1(kLdcW).u2(event.this_class);
    return;
  }
  std::string name(event.name());
  std::ranges::replace(name, '/', '.');
  code.u1(kLdcW).u2(event.pool.add_string(name));
  code.u1(kInvokeStatic)
      .u2(event.pool.add_method("java/lang/Class", "forName", "(Ljava/lang/String;)Ljava/lang/Class;"));
}

void register_in_initializer(ClassFile& event) {
  MemberInfo* initializer = event.find_method("<clinit>", "()V");
  if (!initializer) {
    initializer = &event.add_method(kPrivate | kStatic, "<clinit>", "()V");
    add_code(event.pool, *initializer, {{kReturn}});
  }
  Writer code;
  push_own_class(event, code);
  code.u1(kInvokeStatic).u2(event.pool.add_method("jdk/jfr/FlightRecorder", "register", "(Ljava/lang/Class;)V"));
  prepend_code(event.pool, *initializer, {code.finish(), 1});
}

}  // namespace

ClassNames read_names(ByteView class_file) {
  Reader in(class_file);
  const ClassHeader header(in);
  return {header.name(), header.super_name()};
}

EventTraits read_event_traits(ByteView class_file) {
  ClassFile event(class_file);
  EventTraits traits{.is_abstract = (event.access & kAbstract) != 0, .registered = read_registered(event)};
  traits.has_event_members = std::ranges::all_of(kTimeFields, [&](std::string_view name) {
    const MemberInfo* field = event.find_field(name, "J");
    return field && (field->access & kSynthetic) != 0;
  });
  traits.declares_event_method =
      !traits.has_event_members && std::ranges::any_of(kEventMethods, [&](const EventMethod& method) {
        return event.find_method(method.name, method.descriptor) != nullptr;
      });
  return traits;
}

Bytes add_event_members(ByteView class_file, const EventMembers& members) {
  ClassFile event(class_file);
  event.add_field(kSynthetic | kPrivate | kStatic, members.state_name, members.state_descriptor);
  for (const std::string_view name : kTimeFields) event.add_field(kSynthetic | kPrivate | kTransient, name, "J");
  for (const auto& [name, descriptor] : kEventMethods) {
    add_code(event.pool, event.add_method(kSynthetic | kPublic, name, descriptor),
             descriptor == "()V" ? StraightCode{{kReturn}, 0, 1} : StraightCode{{kIconst0, kIreturn}, 1, 1});
  }
  if (members.registers_itself) register_in_initializer(event);
  return event.write();
}

Bytes remove_final_from_methods(ByteView class_file) {
  ClassFile base(class_file);
  for (MemberInfo& method : base.methods) {
    if (method.access == (kPublic | kFinal)) method.access = kPublic;
  }
  return base.write();
}

Bytes report_event_method_calls(ByteView class_file, std::string_view listener) {
  ClassFile base(class_file);
  const uint16_t on_use = base.pool.add_method(listener, "onUse", "(Ljava/lang/Object;)V");
  for (const auto& [name, descriptor] : kEventMethods) {
    if (MemberInfo* method = base.find_method(name, descriptor)) {
      prepend_code(base.pool, *method, {Writer().u1(kAload0).u1(kInvokeStatic).u2(on_use).finish(), 1});
    }
  }
  return base.write();
}

}  // namespace jfrnative::classfile
