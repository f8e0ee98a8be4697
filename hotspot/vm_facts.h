#pragma once

#include <jvmti.h>

#include "hotspot/layout.h"

// What VmStructs does not tell, and a started VM does.
namespace jfrnative::hotspot {

bool is_zero_vm(jvmtiEnv* jvmti);

// A JNIEnv is a field of the VM's JavaThread, whose address java.lang.Thread holds.
Address find_env_offset(Layout& layout, JNIEnv* env);

}  // namespace jfrnative::hotspot
