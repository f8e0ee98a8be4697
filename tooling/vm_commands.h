#pragma once

#include "jdk/java.h"
#include "tooling/command_table.h"

namespace jfrnative::tooling {

// What HotSpot's listener answers and Java alone can tell, for a VM that has no listener. The commands must run on
// the thread that `java` belongs to.
void add_vm_commands(CommandTable& table, jdk::Java java);

}  // namespace jfrnative::tooling
