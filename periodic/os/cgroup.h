#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "periodic/os/system_files.h"

namespace jfrnative::periodic {

// The control groups of this process, of version 1 or 2. Limits are read anew each time, since they can change, and
// the tightest of a group and its ancestors counts. No value means no limit.
class Cgroups {
 public:
  explicit Cgroups(SystemFiles files);

  // As HotSpot has it: a limit applies, or the groups are mounted read-only, as container engines do.
  bool is_container() const;

  std::optional<int64_t> memory_limit() const;
  std::optional<int64_t> memory_usage() const;
  std::optional<int64_t> swap_limit() const;
  std::optional<int64_t> swap_usage() const;

 private:
  struct Controller {
    std::string mount_point;  // empty if there is none
    std::string group;        // below the mount point: empty, or starting with '/'
    bool is_version_2 = false;
    bool is_read_only = false;
  };

  static Controller find(std::string_view name, std::string_view memberships, std::string_view mounts);
  std::optional<int64_t> read(const Controller& controller, std::string_view file) const;
  std::optional<int64_t> tightest(Controller controller, std::string_view file) const;

  SystemFiles files_;
  Controller memory_;
  Controller cpu_;
};

}  // namespace jfrnative::periodic
