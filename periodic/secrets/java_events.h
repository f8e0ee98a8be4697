#pragma once

#include <string_view>

#include "jdk/java.h"
#include "periodic/secrets/redactor.h"
#include "recorder/threads.h"

// Masks the events that the JDK writes from Java. Each of them has two strings: a directory and a command, or a key and
// its value. The thread keeps the first until the second comes or the event is abandoned.
namespace jfrnative::periodic {

inline constexpr const char* kSecretMaskClass = "jdk/jfr/internal/SecretMask";

// Makes the writer call the glue class SecretMask.
Bytes rewrite_event_writer(ByteView class_file);
// The body of that class's native.
jstring mask_java_string(jdk::Java java, const Redactor& redactor, ThreadState& thread, bool is_command, jstring text);

}  // namespace jfrnative::periodic
