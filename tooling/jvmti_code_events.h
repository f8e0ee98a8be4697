#pragma once

#include <jni.h>

#include "tooling/code_map.h"

namespace jfrnative::tooling {

// From now on tells `map`, which must live as long as the VM, of compiled methods and stubs, starting with those that
// exist already. Throws an Error if the VM's JVMTI cannot report them.
void report_code_through_jvmti(JavaVM* vm, CodeMap& map);

}  // namespace jfrnative::tooling
