#pragma once

#include <optional>

#include "child.h"
#include "target.h"

namespace jfrnative::cli {

// One run of probe/Probe.java in the user's VM.
class Trial {
 public:
  // `flags` go to the VM and `steps` to the probe. Throws an Error with the cause unless every step succeeds.
  Trial(const Target& target, const Words& flags, const Words& steps);

  // What the probe left under this name.
  std::optional<std::string> answer(std::string_view name) const;

 private:
  ScratchFolder folder_;
};

}  // namespace jfrnative::cli
