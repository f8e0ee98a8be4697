// What being a JVMTI agent at all costs a program.
#include <jvmti.h>

extern "C" JNIEXPORT jint JNICALL Agent_OnLoad(JavaVM* vm, char* /*options*/, void* /*reserved*/) {
  void* jvmti = nullptr;
  return vm->GetEnv(&jvmti, JVMTI_VERSION_1_2);
}
