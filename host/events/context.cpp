#include "host/events/context.h"

#include <memory>

namespace jfrnative::host {

void EventContext::while_enabled(std::initializer_list<std::string_view> types,
                                 const std::function<void(jdk::Java, bool)>& turn) const {
  const auto enabled = std::make_shared<HashSet<const EventType*>>();
  for (const std::string_view name : types) {
    recorder().event_types().watch(name, [*this, enabled, turn, type = &type(name)](const EventSettings& settings) {
      const bool was_on = !enabled->empty();
      if (settings.enabled) {
        enabled->insert(type);
      } else {
        enabled->erase(type);
      }
      if (was_on == !enabled->empty()) return;
      const jdk::Java java = jdk::Java::of_current_thread(vm).value();
      try {
        const IdScope scope(recorder().threads(), recorder().threads().current());
        const jdk::LocalFrame frame(java);
        turn(java, !was_on);
      } catch (const std::exception& failure) {
        warn("cannot {} recording {}: {}", was_on ? "stop" : "start", type->name(), java.describe(failure));
      }
    });
  }
}

}  // namespace jfrnative::host
