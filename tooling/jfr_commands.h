#pragma once

#include "jdk/java.h"
#include "tooling/command_table.h"

namespace jfrnative::tooling {

// JFR.start and the like, as far as this JDK has them. They must run on the thread that `java` belongs to.
void add_jfr_commands(CommandTable& table, jdk::Java java);

}  // namespace jfrnative::tooling
