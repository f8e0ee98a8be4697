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
    bool has_jfr_commands = false;
    std::vector<std::string> arguments;  // of any other VM
  };

  Tools(Recorder& recorder, jdk::JavaLog& log) : recorder_(recorder), log_(log) {}

  void start(jdk::Java java, Vm vm);
  // Opens the sinks, and says whether there are any.
  bool start_code_map(const options::JitMap& formats);
  // Once the recorder exists.
  void add_recorder_counters(jdk::Java java);
  // Removes our files from /tmp, and ends our threads.
  void stop();

  CodeMap& code_map() { return code_map_; }
  // Null on a VM that has hsperfdata of its own, and before start().
  ProcessCounters* counters() { return counters_ ? &*counters_ : nullptr; }

 private:
  bool flag(std::string_view name, bool by_default) const;
  void open_listener();
  void serve(jdk::Java java);
  int64_t* add_counter(jdk::Java java, const std::string& name, Units units);

  Recorder& recorder_;
  jdk::JavaLog& log_;
  const pid_t process_ = getpid();
  Vm vm_;
  bool keeps_counters_ = false;
  std::optional<ProcessCounters> counters_;
  CounterSampler sampler_;
  std::optional<AttachListener> listener_;
  CodeMap code_map_;
};

}  // namespace jfrnative::tooling
