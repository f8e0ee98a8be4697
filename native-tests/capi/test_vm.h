#pragma once

#include <gmock/gmock.h>
#include <jfrnative.h>

#include <functional>
#include <initializer_list>
#include <string>

#include "embedded_vm.h"

namespace jfrnative {

std::string jdk_home(const std::string& version_and_vm);
// Zero, on which the test makes the recorder. With AGENT_ON_JDK set, that JDK's server VM with the library as its
// agent.
EmbeddedVm& bare_vm();
// Has the VM show its class files to the recorder, which the caller has made, and starts that.
void start_recorder();
// With a recorder that has no callbacks and has started.
JNIEnv* recording_env();

// Calls a method of fixtures/Probe.java. `inside` is what its callBack runs.
std::string probe(const char* method, const std::string& argument, std::function<void()> inside = {});
jobject current_java_thread();

const jfrnative_event* declare(const char* name, std::initializer_list<jfrnative_field> fields, uint32_t flags = 0);
const jfrnative_event* builtin(const char* name, std::initializer_list<jfrnative_field> fields);

inline jfrnative_status commit(const jfrnative_event* event, std::initializer_list<jfrnative_value> values) {
  return jfrnative_commit(event, 0, 0, values.begin(), values.size());
}
inline jfrnative_status commit_blocking(const jfrnative_event* event, std::initializer_list<jfrnative_value> values) {
  return jfrnative_commit_blocking(bare_vm().env, event, 0, 0, values.begin(), values.size());
}

MATCHER_P2(FailsWith, status, message, "") {
  *result_listener << "with the message: " << jfrnative_last_error();
  return arg == status && std::string_view(jfrnative_last_error()).contains(message);
}

#define EXPECT_OK(call) EXPECT_EQ(call, JFRNATIVE_OK) << jfrnative_last_error()

}  // namespace jfrnative
