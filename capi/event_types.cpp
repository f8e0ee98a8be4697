// The functions that give the VM handles for event types.
#include <cstddef>

#include "capi/event.h"
#include "capi/status.h"

namespace jfrnative::capi {
namespace {

// Takes a name for good, or else until it is given back.
class DeclaredNames {
 public:
  void take(const std::string& name) {
    const std::lock_guard lock(mutex_);
    if (names_.contains(name) || runtime().recorder.schema().find(name) != nullptr) {
      throw Misuse(JFRNATIVE_ERROR_ARGUMENT, "there already is a type named {}", name);
    }
    if (names_.size() == JFRNATIVE_MAX_DECLARED_EVENTS) {
      throw Misuse(JFRNATIVE_ERROR_TOO_LARGE, "a VM can declare at most {} event types", names_.size());
    }
    names_.insert(name);
  }
  void give_back(const std::string& name) {
    const std::lock_guard lock(mutex_);
    names_.erase(name);
  }

 private:
  std::mutex mutex_;
  HashSet<std::string> names_;
};

jfrnative_status add_now_or_later(jni::Runtime& home, const jdk::VmEventType& type) {
  const bool is_deferred = home.created.defer([&home, type](jdk::Java java) {
    try {
      jdk::add_vm_event_type(java, type, home.recorder);
    } catch (const std::exception& failure) {
      warn("the event type {} is not recorded: {}", type.name, java.describe(failure));
    }
  });
  if (is_deferred) return JFRNATIVE_OK;
  const std::optional<jdk::Java> java = jdk::Java::of_current_thread(home.vm);
  if (!java) return fail(JFRNATIVE_ERROR_ORDER, "jdk.jfr is running, so declare {} on a Java thread", type.name);
  return guarded(java->env(), [&] { jdk::add_vm_event_type(*java, type, home.recorder); });
}

const jfrnative_event* publish(std::unique_ptr<Event> event) {
  event->follow_settings();
  return event.release()->handle();
}

}  // namespace
}  // namespace jfrnative::capi

using namespace jfrnative::capi;

jfrnative_status jfrnative_declare_event(const jfrnative_event_info* info, const jfrnative_event** event) {
  return guarded(nullptr, [&] {
    static auto& names = *new DeclaredNames;
    *required(event, "event") = nullptr;
    const auto known = read_sized(*required(info, "info"), "info", offsetof(jfrnative_event_info, flags));
    std::vector<GivenField> fields = read_fields(known.fields, known.field_count);
    const jfrnative::jdk::VmEventType type = read_declaration(known, fields);
    names.take(type.name);
    const jfrnative_status status = add_now_or_later(runtime(), type);
    if (status == JFRNATIVE_OK) {
      *event = publish(std::make_unique<Event>(runtime().recorder, type.name, std::move(fields)));
    } else {
      names.give_back(type.name);
    }
    return status;
  });
}

jfrnative_status jfrnative_builtin_event(const char* name, const jfrnative_field* fields, size_t field_count,
                                         const jfrnative_event** event) {
  return guarded(nullptr, [&] {
    *required(event, "event") = nullptr;
    auto made = std::make_unique<Event>(runtime().recorder, required(name, "name"), read_fields(fields, field_count));
    if (!runtime().described.defer([waiting = made.get()](jfrnative::jdk::Java) { waiting->bind_or_warn(); })) {
      made->bind();
    }
    *event = publish(std::move(made));
  });
}
