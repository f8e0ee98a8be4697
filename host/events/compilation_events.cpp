#include "host/events/compilation_events.h"

#include "host/jvmti_host.h"

namespace jfrnative::host {
namespace {

constexpr int kHighestLevel = 4;
constexpr int kOrdinaryEntry = -1;

}  // namespace

CompilationEvents::Nmethods::Nmethods(hotspot::Layout& layout)
    : cache(layout),
      level(layout.offset("nmethod", "_comp_level")),
      entry_bci(layout.offset("nmethod", "_entry_bci")),
      level_is_a_byte(layout.structs().type_of("nmethod", "_comp_level") != "int"),
      top_compiler(layout.structs().flag_is_on("UseJVMCICompiler") ? "jvmci" : "c2") {}

CompilationEvents::CompilationEvents(const EventContext& context)
    : context_(context),
      loads_(context, this, {.can_generate_compiled_method_load_events = 1}, {.CompiledMethodLoad = on_load},
             {JVMTI_EVENT_COMPILED_METHOD_LOAD}) {
  if (dynamic_cast<JvmtiHost*>(&context.host) == nullptr) return;
  context.recorder().event_types().watch(
      type_.name(), [this](const EventSettings& settings) { turn(settings.enabled && settings.threshold_ticks == 0); });
}

void CompilationEvents::turn(bool on) {
  if (on && context_.structs != nullptr) {
    std::call_once(looked_inside_, [&] {
      hotspot::Layout layout(*context_.structs);
      auto found = std::make_unique<Nmethods>(layout);
      if (layout.complete()) nmethods_ = std::move(found);
    });
  }
  loads_.turn(on);
}

void CompilationEvents::on_load(jvmtiEnv* jvmti, jmethodID method, jint size, const void* code, jint /*map_size*/,
                                const jvmtiAddrLocationMap* /*map*/, const void* /*compile_info*/) noexcept {
  auto& self = Subscription::owner<CompilationEvents>(jvmti);
  const std::optional<jdk::Java> java = jdk::Java::of_current_thread(self.context_.vm);
  if (!java) return;
  in_callback(self.context_.recorder(), *java,
              [&](jdk::Java) { self.emit(*java, method, size, reinterpret_cast<hotspot::Address>(code)); });
}

// The VM keeps the code until the callback returns.
void CompilationEvents::emit(jdk::Java java, jmethodID method, jint size, hotspot::Address code) {
  Value id, level, compiler, is_osr;
  if (const hotspot::Address nmethod = nmethods_ ? nmethods_->cache.find_blob(code) : 0) {
    const hotspot::Address level_at = nmethod + nmethods_->level;
    level = nmethods_->level_is_a_byte ? hotspot::load<int8_t>(level_at) : hotspot::load<int32_t>(level_at);
    if (level.integer == 0) return;  // the wrapper of a native method, which no compiler made
    id = nmethods_->cache.site(nmethod, code).compile_id;
    is_osr = hotspot::load<int32_t>(nmethod + nmethods_->entry_bci) != kOrdinaryEntry;
    compiler = level.integer < kHighestLevel ? "c1" : nmethods_->top_compiler;
  }
  context_.recorder().emit(type_,
                           {{"compileId", id},
                            {"compiler", compiler},
                            {"method", static_cast<JvmtiHost&>(context_.host).methods().key(java, method)},
                            {"compileLevel", level},
                            {"succeded", true},
                            {"isOsr", is_osr},
                            {"codeSize", size}},
                           {.thread = 0});
}

}  // namespace jfrnative::host
