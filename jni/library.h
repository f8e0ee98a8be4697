#pragma once

#include <string>
#include <vector>

#include "jdk/java.h"

namespace jfrnative::jni {

// The recorder's options once Java runs: from JFRNATIVE_OPTIONS, the VM's arguments, -Djfrnative.options and an agent.
std::vector<std::string> read_option_words(jdk::Java java, std::string_view agent_options = {});

// The body of JNI_OnLoad: the way in for System.loadLibrary, for the agent jar and for a prepared JDK.
jint on_library_load(JavaVM* vm) noexcept;

}  // namespace jfrnative::jni
