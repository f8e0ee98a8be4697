#include "periodic/events/events.h"
#include "periodic/os/identity.h"
#include "periodic/os/memory.h"
#include "periodic/os/processes.h"
#include "periodic/request.h"

namespace jfrnative::periodic {

void take_os_information(Request& request) {
  request.emit({{"osVersion", describe_os(request.sources.files)}});
}

void take_cpu_information(Request& request) {
  const std::optional<Processors> processors = describe_processors(request.sources.files);
  if (!processors) return;
  request.emit({{"cpu", processors->model},
                {"description", processors->description},
                {"sockets", processors->sockets},
                {"cores", processors->cores},
                {"hwThreads", processors->hardware_threads}});
}

void take_virtualization(Request& request) {
  request.emit({{"name", describe_virtualization(request.sources.files, hypervisor_signature())}});
}

void take_time_stamp_counter(Request& request) {
  const bool is_used = kernel_trusts_cycle_counter();
  request.emit({{"fastTimeEnabled", is_used},
                {"fastTimeAutoEnabled", is_used},
                {"osFrequency", kTicksPerSecond},
                {"fastTimeFrequency", kTicksPerSecond}});
}

void take_cpu_load(Request& request) {
  const CpuReading now = read_cpu(request.sources.files, request.sources.seconds());
  const std::optional<CpuLoad> load = cpu_load(request.sources.last_load.get(), now);
  if (!load) return;
  request.sources.last_load.exchange(now);
  request.emit({{"jvmUser", load->user}, {"jvmSystem", load->system}, {"machineTotal", load->machine}});
}

void take_context_switch_rate(Request& request) {
  const CpuReading now = read_cpu(request.sources.files, request.sources.seconds());
  const CpuReading before = request.sources.last_switches.exchange(now);
  if (before.context_switches == 0 || now.context_switches < before.context_switches) return;
  const auto switches = static_cast<double>(now.context_switches - before.context_switches);
  request.emit({{"switchRate", switches / (now.seconds - before.seconds)}});
}

void take_physical_memory(Request& request) {
  if (const auto memory = physical_memory(request.sources.files, request.sources.cgroups())) {
    request.emit({{"totalSize", memory->total}, {"usedSize", memory->used}});
  }
}

void take_swap_space(Request& request) {
  if (const auto swap = swap_space(request.sources.files, request.sources.cgroups())) {
    request.emit({{"totalSize", swap->total}, {"freeSize", swap->total - swap->used}});
  }
}

void take_resident_set(Request& request) {
  if (const auto set = resident_set(request.sources.files)) request.emit({{"size", set->size}, {"peak", set->peak}});
}

void take_network_utilization(Request& request) {
  const TrafficReading now{request.sources.seconds(), read_traffic(request.sources.files)};
  const TrafficReading before = request.sources.last_traffic.exchange(now);
  const auto bits_per_second = [&](int64_t bytes) {
    return static_cast<int64_t>(8 * static_cast<double>(bytes) / (now.seconds - before.seconds));
  };
  for (const Traffic& moved : traffic_between(before.interfaces, now.interfaces)) {
    request.emit({{"networkInterface", moved.interface},
                  {"readRate", bits_per_second(moved.received)},
                  {"writeRate", bits_per_second(moved.sent)}});
  }
}

void take_native_libraries(Request& request) {
  for (const Library& library : list_libraries()) {
    request.emit({{"name", library.path}, {"baseAddress", library.base}, {"topAddress", library.top}});
  }
}

// A busy recording ends many chunks a second, and each command line takes several system calls to read.
void take_system_processes(Request& request) {
  constexpr double kKeptSeconds = 1;
  Sources& sources = request.sources;
  const double now = sources.seconds();
  Processes known = sources.last_processes.exchange({});
  if (std::string stamp = process_stamp(sources.files);
      stamp.empty() || stamp != known.stamp || now - known.listed_at > kKeptSeconds) {
    Processes fresh{now, std::move(stamp), list_process_ids(sources.files)};
    for (const std::string& pid : fresh.ids) fresh.lines[pid] = std::move(known.lines[pid]);
    known = std::move(fresh);
  }
  for (const std::string& pid : known.ids) {
    CommandLine& line = known.lines[pid];
    if (line.masked.empty() || now - line.read_at > kKeptSeconds) {
      line = {now, sources.redactor.command_line(split_at_nul(process_arguments(sources.files, pid)))};
    }
    if (!line.masked.empty()) request.emit({{"pid", pid}, {"commandLine", line.masked}});
  }
  sources.last_processes.exchange(std::move(known));
}

}  // namespace jfrnative::periodic
