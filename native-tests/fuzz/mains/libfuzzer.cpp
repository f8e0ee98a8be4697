#include <algorithm>
#include <cstdlib>

#include "targets.h"

// One program serves every target, so that it is linked once. FUZZ_TARGET names the one to run.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace jfrnative::fuzz;
  static const Target* const target = [] {
    const char* name = getenv("FUZZ_TARGET");
    const auto* found = std::ranges::find(kTargets, name == nullptr ? "" : name, &Target::name);
    require(found != kTargets.end(), "FUZZ_TARGET names a target");
    return found;
  }();
  target->run({data, size});
  return 0;
}
