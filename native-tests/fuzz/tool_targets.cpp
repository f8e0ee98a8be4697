#include <unistd.h>

#include <climits>
#include <filesystem>

#include "periodic/os/activity.h"
#include "periodic/os/identity.h"
#include "periodic/os/memory.h"
#include "periodic/os/processes.h"
#include "periodic/vm/reports.h"
#include "targets.h"
#include "tooling/command_options.h"
#include "tooling/log_command.h"
#include "tooling/perf_file.h"

namespace jfrnative::fuzz {
namespace {

using namespace tooling;
using namespace periodic;

void respond(const AttachRequest& request, bool vm_has_listener, std::string_view vm_reply) {
  using enum Option::Type;
  CommandTable table(vm_has_listener);
  add_log_command(table, [](const options::LogOption&) {});
  add_command(table, "Test", "Takes each type", "Low",
              {{"flag", kBoolean}, {"text", kString}, {"count", kInteger}, {"size", kMemorySize}},
              [](const Given& given) { return output(given.text("text")); });
  Response response = table.respond(request);
  if (const auto* forward = std::get_if<Forward>(&response); forward != nullptr && forward->amend) {
    AttachReply reply = AttachReply::decode(vm_reply);
    forward->amend(reply);
  }
}

}  // namespace

// What a client sends, and what the VM's own listener replies.
bool attach_request(ByteView input) {
  const auto parts = parts_of(input, 2);
  AttachRequestReader reader;
  const size_t half = parts[0].size() / 2;
  auto state = reader.add(parts[0].substr(0, half));
  if (state == AttachRequestReader::State::kIncomplete) state = reader.add(parts[0].substr(half));
  if (state != AttachRequestReader::State::kComplete) return false;
  require(parts[0].starts_with(reader.request().encode()), "a request is forwarded as it came");
  return accepts([&] {
    respond(reader.request(), true, parts[1]);
    respond(reader.request(), false, "");
  });
}

// We read the prologue alone. The entries are for the JDK to parse, in a buffer that checks its bounds.
bool hsperfdata(ByteView input) {
  constexpr pid_t kNoProcess = INT_MAX;
  std::string contents(text_of(input));
  if (contents.size() % 2 == 0) contents.resize(sysconf(_SC_PAGESIZE));
  put(fmt::format("hsperfdata_user/{}", kNoProcess), contents);
  std::filesystem::permissions(scratch("hsperfdata_user"), std::filesystem::perms::owner_all);
  return accepts(
      [&] { require(text_of(map_perf_file(scratch(""), kNoProcess).bytes()) == contents, "all is mapped"); });
}

// The one text stands for each file of Linux that we read, and for each of HotSpot's reports.
bool system_text(ByteView input) {
  const std::string_view text = text_of(input);
  // A mount point must not lead out of the scratch directory.
  if (text.contains("..") || text.contains("\\056")) return false;
  static const SystemFiles files = [] {
    const std::string target = put("root/text", "");
    for (const std::string name :
         {"proc/stat", "proc/meminfo", "proc/cpuinfo", "proc/net/dev", "proc/self/status", "proc/self/cgroup",
          "proc/self/mountinfo", "etc/os-release", "c/memory.max", "c/memory.current", "c/memory.swap.max", "c/cpu.max",
          "c/memory.swap.current", "c/memory.limit_in_bytes", "c/memory.memsw.limit_in_bytes", "c/cpu.cfs_quota_us"}) {
      std::filesystem::remove(put("root/" + name, ""));
      std::filesystem::create_hard_link(target, scratch("root/" + name));
    }
    return SystemFiles(scratch("root") + "/");
  }();
  put("root/text", text);

  const Cgroups cgroups(files);
  cgroups.is_container();
  swap_space(files, cgroups);
  resident_set(files);
  cpu_load({.processors = 1}, read_cpu(files, 1));
  traffic_between({{"eth0", 1, 1}}, read_traffic(files));
  describe_os(files);
  describe_processors(files);
  split_at_nul(text);
  parse_code_heaps(text);
  parse_table(text, "StringTable");
  parse_native_memory(text);
  parse_loaders(text);
  return physical_memory(files, cgroups).has_value();
}

}  // namespace jfrnative::fuzz
