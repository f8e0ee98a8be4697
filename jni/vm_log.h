#pragma once

#include <span>

#include "jdk/java.h"
#include "options/log_options.h"

namespace jfrnative::jni {

// Gives -Xlog:jfr words to a HotSpot that knows the tags, so that jdk.jfr logs through it and VM.log can change the
// levels later. Returns false if the runtime has no diagnostic commands. Throws an Error if the VM refuses a word.
bool hand_log_options_to_vm(jdk::Java java, std::span<const options::LogOption> options);

}  // namespace jfrnative::jni
