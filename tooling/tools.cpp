#include "tooling/tools.h"

#include <cstdlib>

#include "jdk/java_thread.h"
#include "support/error.h"
#include "tooling/jfr_commands.h"
#include "tooling/log_command.h"
#include "tooling/vm_commands.h"
#include "tooling/vm_facts.h"

namespace jfrnative::tooling {

// A VM other than HotSpot only shows its command line, on which the last word counts.
bool Tools::flag(std::string_view name, bool by_default) const {
  if (vm_.hotspot != nullptr) {
    const void* value = vm_.hotspot->flag(name);
    return value == nullptr ? by_default : *static_cast<const bool*>(value);
  }
  bool value = by_default;
  for (const std::string& word : arguments_) {
    if (word == fmt::format("-XX:+{}", name)) value = true;
    if (word == fmt::format("-XX:-{}", name)) value = false;
  }
  return value;
}

void Tools::start(jdk::Java java, Vm vm) {
  vm_ = vm;
  if (vm_.hotspot == nullptr) arguments_ = given_arguments_ ? *given_arguments_ : vm_arguments(java);
  keeps_counters_ = flag("UsePerfData", true);
  if (vm_.hotspot == nullptr) {
    PerfCounters& own = counters_.emplace(keeps_counters_).own();
    int64_t* ticks = own.add_long("sun.os.hrt.ticks", Variability::kMonotonic, Units::kTicks, 0);
    if (keeps_counters_) sampler_.add(ticks, [&own] { return own.ticks(); });
  }
  has_started_ = true;
  if (!vm_.has_jfr_commands && !flag("DisableAttachMechanism", false)) open_listener();
  if (!counters_ && !listener_) return;

  // Whatever can wait is left to this thread.
  const jdk::LocalFrame frame(java);
  jdk::start_java_thread(java, "JFR Attach Listener", [this](jdk::Java own_thread) {
    if (counters_) counters_->publish(own_thread, arguments_, listener_.has_value());
    if (listener_) serve(own_thread);
  });
}

void Tools::open_listener() {
  VmListener vm_listener = VmListener::kNone;
  if (vm_.hotspot != nullptr) {
    vm_listener = flag("ReduceSignalUsage", false) ? VmListener::kStartsWithVm : VmListener::kStartsOnSignal;
  }
  try {
    listener_.emplace(kToolsDirectory, vm_listener);
  } catch (const Error& error) {
    warn("jcmd cannot reach the recorder: {} (-XX:+DisableAttachMechanism turns this off)", error.what());
  }
}

void Tools::serve(jdk::Java java) {
  // How soon a socket that was deleted comes back.
  constexpr std::chrono::milliseconds kSocketCheckInterval(200);
  std::unique_ptr<CommandTable> commands;  // made for the first client, since that loads classes
  const AttachListener::Handler handler = [&](const AttachRequest& request) {
    try {
      const jdk::LocalFrame frame(java);
      if (!commands) {
        auto table = std::make_unique<CommandTable>(vm_.hotspot != nullptr);
        add_jfr_commands(*table, java);
        if (!vm_.logs_for_java) {
          add_log_command(*table, [this, java](const options::LogOption& option) { log_.configure(java, option); });
        }
        if (vm_.hotspot == nullptr) add_vm_commands(*table, java);
        commands = std::move(table);
      }
      return commands->respond(request);
    } catch (const jdk::JavaException&) {
      throw Error("{}", java.take_exception());
    }
  };
  while (listener_->serve(handler, kSocketCheckInterval)) continue;
}

CodeMap& Tools::code_map(const options::RecorderOptions& options) {
  std::call_once(sinks_opened_, [&] {
    const options::JitMap formats = options.jit_map.value_or(options::JitMap());
    const char* variable = std::getenv("JITDUMPDIR");
    const char* dump_directory = variable != nullptr && *variable != '\0' ? variable : kToolsDirectory;
    if (formats.perf_map) code_map_.add_sink([] { return open_perf_map(kToolsDirectory); });
    if (formats.jitdump) code_map_.add_sink([&] { return open_jitdump(dump_directory); });
    if (formats.oprofile) code_map_.add_sink(open_oprofile);
  });
  return code_map_;
}

int64_t* Tools::add_counter(jdk::Java java, const std::string& name, Variability variability, Units units) {
  if (counters_) return counters_->own().add_long(name, variability, units, 0);
  const jdk::LocalFrame frame(java);
  jobject perf = java.call_static("jdk/internal/perf/Perf", "getPerf", "()Ljdk/internal/perf/Perf;");
  jobject buffer = java.call(perf, "createLong", "(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;", java.new_string(name),
                             static_cast<jint>(variability), static_cast<jint>(units), jlong{0});
  return static_cast<int64_t*>(java->GetDirectBufferAddress(buffer));
}

void Tools::add_recorder_counters(jdk::Java java) {
  if (!keeps_counters_) return;
  const auto add = [&](const char* name, Units units, std::function<int64_t()> read) {
    sampler_.add(add_counter(java, fmt::format("jfrnative.{}", name), Variability::kMonotonic, units), std::move(read));
  };
  const Output::Totals& totals = recorder_.output().totals();
  try {
    add("events", Units::kEvents, [&totals] { return totals.events.load(); });
    add("eventBytes", Units::kBytes, [&totals] { return totals.event_bytes.load(); });
    add("chunks", Units::kEvents, [&totals] { return totals.chunks.load(); });
    add("lostBytes", Units::kBytes, [this] { return recorder_.storage().lost_bytes(); });
  } catch (const std::exception& failure) {
    warn("jstat will not show the recorder's counters: {}", java.describe(failure));
  }
}

void Tools::stop() {
  if (getpid() != process_) return;  // a child that native code has forked
  if (listener_) listener_->close();
  sampler_.stop();
  if (counters_) counters_->remove_file();
  code_map_.finish();
}

}  // namespace jfrnative::tooling
