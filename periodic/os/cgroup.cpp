#include "periodic/os/cgroup.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "periodic/text.h"

namespace jfrnative::periodic {
namespace {

// Version 1 writes "no limit" as -1, or as nearly 2^63.
constexpr int64_t kLargestLimit = int64_t{1} << 62;

bool lists(std::string_view list, std::string_view name) {
  const std::vector<std::string_view> names = split(list, ",");
  return std::find(names.begin(), names.end(), name) != names.end();
}

// mountinfo writes a space or a backslash in octal, as in "\040".
std::string unescape_mount_path(std::string_view path) {
  std::string plain;
  for (size_t i = 0; i < path.size(); i++) {
    char c = path[i];
    if (c == '\\' && i + 3 < path.size()) {
      std::from_chars(path.data() + i + 1, path.data() + i + 4, c, 8);
      i += 3;
    }
    plain += c;
  }
  return plain;
}

// A line is "ID:CONTROLLERS:GROUP". Version 2 names no controllers.
std::optional<std::string_view> group_of(std::string_view memberships, std::string_view controller) {
  for (std::string_view line : split(memberships, "\n")) {
    line.remove_prefix(line.find(':') + 1);
    const size_t colon = line.find(':');
    if (controller.empty() ? colon == 0 : lists(line.substr(0, colon), controller)) return line.substr(colon + 1);
  }
  return std::nullopt;
}

std::optional<int64_t> excess(std::optional<int64_t> whole, std::optional<int64_t> part) {
  return whole && part ? std::optional(std::max<int64_t>(*whole - *part, 0)) : std::nullopt;
}

}  // namespace

Cgroups::Cgroups(SystemFiles files) : files_(std::move(files)) {
  const std::string memberships = files_.read("/proc/self/cgroup");
  const std::string mounts = files_.read("/proc/self/mountinfo");
  memory_ = find("memory", memberships, mounts);
  cpu_ = find("cpu", memberships, mounts);
}

Cgroups::Controller Cgroups::find(std::string_view name, std::string_view memberships, std::string_view mounts) {
  std::optional<std::string_view> group = group_of(memberships, name);
  const bool is_version_2 = !group;
  if (is_version_2) group = group_of(memberships, "");
  if (!group) return {};

  Controller found;
  for (const std::string_view line : split(mounts, "\n")) {
    if (!line.contains(is_version_2 ? " - cgroup2 " : " - cgroup ")) continue;
    // ID PARENT DEVICE ROOT MOUNT_POINT OPTIONS ... - TYPE SOURCE CONTROLLERS
    const std::vector<std::string_view> words = split(line, " ");
    if (words.size() < 10 || (!is_version_2 && !lists(words.back(), name))) continue;
    // A container may be given only its own branch, while its group keeps the name that it has on the host.
    const std::string root = words[3] == "/" ? "" : unescape_mount_path(words[3]);
    const bool is_below_root = (std::string(*group) + '/').starts_with(root + '/');
    found = {.mount_point = unescape_mount_path(words[4]),
             .group = std::string(is_below_root && *group != "/" ? group->substr(root.size()) : ""),
             .is_version_2 = is_version_2,
             .is_read_only = lists(words[5], "ro")};
    if (is_below_root && found.mount_point.starts_with("/sys/fs/cgroup")) break;
  }
  return found;
}

std::optional<int64_t> Cgroups::read(const Controller& controller, std::string_view file) const {
  if (controller.mount_point.empty()) return std::nullopt;
  return leading_number(files_.read(fmt::format("{}{}/{}", controller.mount_point, controller.group, file)));
}

std::optional<int64_t> Cgroups::tightest(Controller controller, std::string_view file) const {
  int64_t limit = kLargestLimit;
  for (;; controller.group.resize(controller.group.rfind('/'))) {
    if (const int64_t own = read(controller, file).value_or(-1); own >= 0) limit = std::min(limit, own);
    if (!controller.group.starts_with('/')) break;
  }
  return limit < kLargestLimit ? std::optional(limit) : std::nullopt;
}

bool Cgroups::is_container() const {
  return memory_.is_read_only || memory_limit() || tightest(cpu_, cpu_.is_version_2 ? "cpu.max" : "cpu.cfs_quota_us");
}

std::optional<int64_t> Cgroups::memory_limit() const {
  return tightest(memory_, memory_.is_version_2 ? "memory.max" : "memory.limit_in_bytes");
}

std::optional<int64_t> Cgroups::memory_usage() const {
  return read(memory_, memory_.is_version_2 ? "memory.current" : "memory.usage_in_bytes");
}

// Version 1 counts memory and swap together.
std::optional<int64_t> Cgroups::swap_limit() const {
  if (memory_.is_version_2) return tightest(memory_, "memory.swap.max");
  return excess(tightest(memory_, "memory.memsw.limit_in_bytes"), memory_limit());
}

std::optional<int64_t> Cgroups::swap_usage() const {
  if (memory_.is_version_2) return read(memory_, "memory.swap.current");
  return excess(read(memory_, "memory.memsw.usage_in_bytes"), memory_usage());
}

}  // namespace jfrnative::periodic
