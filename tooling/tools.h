#pragma once

#include <unistd.h>

#include <optional>

#include "hotspot/vm_structs.h"
#include "jdk/java_log.h"
#include "options/options.h"
#include "recorder/recorder.h"
#include "tooling/attach_listener.h"
#include "tooling/code_map.h"
#include "tooling/counter_sampler.h"
#include "tooling/process_counters.h"

namespace jfrnative::tooling {

// Gives jps, jstat, jcmd and system profilers what the VM does not. It must live as long as the process.
// A part that cannot work warns, and the others go on.
class Tools {
 public:
  struct Vm {
    const hotspot::VmStructs* hotspot = nullptr;  // such a VM has hsperfdata and a listener
    bool has_jfr_commands = false;                // and they reach our recorder
    bool logs_for_java = false;
  };

  Tools(Recorder& recorder, jdk::JavaLog& log) : recorder_(recorder), log_(log) {}

  // For a VM that uses the C interface, by which it gives its options and reports its code.
  void expect_calls_from_vm(std::vector<std::string> arguments) { given_arguments_ = std::move(arguments); }
  bool has_calls_from_vm() const { return given_arguments_.has_value(); }

  void start(jdk::Java java, Vm vm);
  bool has_started() const { return has_started_; }
  // Through our listener or the VM's.
  bool serves_jcmd() const { return listener_ || (vm_.has_jfr_commands && !flag("DisableAttachMechanism", false)); }
  // The first call opens the sinks.
  CodeMap& code_map(const options::RecorderOptions& options);
  // Throws if the name is taken.
  int64_t* add_counter(jdk::Java java, const std::string& name, Variability variability, Units units);
  // Once the recorder exists.
  void add_recorder_counters(jdk::Java java);
  // Removes our files from /tmp, and ends our threads.
  void stop();

  // Null on a VM that has hsperfdata of its own, and before start().
  ProcessCounters* counters() { return counters_ ? &*counters_ : nullptr; }

 private:
  bool flag(std::string_view name, bool by_default) const;
  void open_listener();
  void serve(jdk::Java java);

  Recorder& recorder_;
  jdk::JavaLog& log_;
  const pid_t process_ = getpid();
  Vm vm_;
  std::optional<std::vector<std::string>> given_arguments_;
  std::vector<std::string> arguments_;  // of a VM that is not HotSpot
  std::atomic<bool> has_started_ = false;
  bool keeps_counters_ = false;
  std::optional<ProcessCounters> counters_;
  CounterSampler sampler_;
  std::optional<AttachListener> listener_;
  std::once_flag sinks_opened_;
  CodeMap code_map_;
};

}  // namespace jfrnative::tooling
