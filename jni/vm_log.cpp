#include "jni/vm_log.h"

#include "options/text.h"
#include "options/vm_log_commands.h"
#include "periodic/vm/management.h"
#include "support/error.h"

namespace jfrnative::jni {

bool hand_log_options_to_vm(jdk::Java java, std::span<const options::LogOption> options) {
  const auto management = periodic::Management::open(java, true);
  if (!management || !management->has_commands()) return false;
  for (const std::string& command : options::vm_log_commands(options)) {
    const jdk::LocalFrame frame(java);
    // The command has no status. It also remarks on selections that match nothing, which is no failure.
    const std::string output = management->run_command(java, command);
    if (output.contains("Invalid") || output.contains("failed")) {
      throw Error("-Xlog: {}", options::trim(output));
    }
  }
  return true;
}

}  // namespace jfrnative::jni
