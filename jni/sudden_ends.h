#pragma once

namespace jfrnative::jni {

class Runtime;

// From now on, a VM that crashes or ends for want of heap while it records leaves an emergency dump. Call it once.
void watch_for_sudden_ends(Runtime& runtime);

}  // namespace jfrnative::jni
