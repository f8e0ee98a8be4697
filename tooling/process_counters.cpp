#include "tooling/process_counters.h"

#include <unistd.h>

#include "options/text.h"
#include "support/error.h"
#include "support/log.h"
#include "tooling/vm_facts.h"

namespace jfrnative::tooling {

ProcessCounters::ProcessCounters(bool with_file) : own_(create_memory(with_file)) {}

Mapping ProcessCounters::create_memory(bool with_file) {
  try {
    if (with_file) return file_.emplace(kToolsDirectory, PerfCounters::kSize).map();
  } catch (const Error& error) {
    warn("jps will not list this process: {} (-XX:-UsePerfData turns this off)", error.what());
    file_.reset();
  }
  return Mapping::anonymous(PerfCounters::kSize);
}

void ProcessCounters::publish(jdk::Java java, std::span<const std::string> vm_arguments, bool attachable) {
  for (const std::string name : {"java.class.path", "java.home", "java.library.path", "java.version", "java.vm.info",
                                 "java.vm.name", "java.vm.specification.name", "java.vm.specification.vendor",
                                 "java.vm.specification.version", "java.vm.vendor", "java.vm.version"}) {
    if (const auto value = system_property(java, name)) own_.add_string("java.property." + name, *value);
  }
  if (const auto command = system_property(java, "sun.java.command")) own_.add_string("sun.rt.javaCommand", *command);
  own_.add_string("java.rt.vmArgs",
                  options::join(std::vector<std::string_view>(vm_arguments.begin(), vm_arguments.end()), ' '));
  own_.add_string("java.rt.vmFlags", "");
  // One digit for each capability, of which the first is attaching.
  own_.add_string("sun.rt.jvmCapabilities", fmt::format("{:0<64d}", attachable));
  own_.add_long("sun.os.hrt.frequency", Variability::kConstant, Units::kHertz, PerfCounters::kTicksPerSecond);
  own_.publish();

  const std::lock_guard lock(mutex_);
  if (file_) file_->remove_stale_files();
}

void ProcessCounters::remove_file() {
  const std::lock_guard lock(mutex_);
  file_.reset();
}

std::span<uint8_t> ProcessCounters::attach(pid_t pid) {
  if (pid == 0 || pid == getpid()) return own_.bytes();
  Mapping mapping = map_perf_file(kToolsDirectory, pid);
  const std::span<uint8_t> bytes = mapping.bytes();
  const std::lock_guard lock(mutex_);
  attached_.emplace(bytes.data(), std::move(mapping));
  return bytes;
}

void ProcessCounters::detach(const void* address) {
  const std::lock_guard lock(mutex_);
  attached_.erase(address);
}

}  // namespace jfrnative::tooling
