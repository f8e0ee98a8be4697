#include "periodic/vm/loader_index.h"

#include <memory>

#include "host/jvmti.h"

namespace jfrnative::periodic {

LoaderIndex::LoaderIndex(jdk::Java java, const hotspot::VmStructs& vm) {
  const hotspot::Address klass_offset = vm.address("java_lang_Class", "_klass_offset");
  const std::optional<size_t> data_offset = vm.offset("Klass", "_class_loader_data");
  const auto dispose = [](jvmtiEnv* jvmti) { jvmti->DisposeEnvironment(); };
  const std::unique_ptr<jvmtiEnv, decltype(dispose)> jvmti(host::new_jvmti(java.vm()));
  if (klass_offset == 0 || !data_offset || !jvmti) return;

  const jdk::LocalFrame frame(java);
  auto* unsafe = java.call_static("jdk/internal/misc/Unsafe", "getUnsafe", "()Ljdk/internal/misc/Unsafe;");
  jmethodID get_long = java.method(java->GetObjectClass(unsafe), "getLong", "(Ljava/lang/Object;J)J");
  jint count = 0;
  host::JvmtiMemory<jclass> classes(jvmti.get());
  host::check_jvmti(jvmti.get(), jvmti->GetLoadedClasses(&count, classes.out()), "list the loaded classes");
  // Tells -Xcheck:jni of the references that JVMTI has made. It is refused for very many, which does no harm.
  if (java->EnsureLocalCapacity(count + 2) != JNI_OK) java->ExceptionClear();
  for (jclass type : std::span(classes.get(), count)) {
    jobject loader = nullptr;
    jvmti->GetClassLoader(type, &loader);
    if (loader == nullptr) continue;
    // Our reference keeps the class, and so its Klass, from being unloaded.
    const auto klass = java.call<jlong>(unsafe, get_long, type, jlong{hotspot::load<int>(klass_offset)});
    const hotspot::Address data = hotspot::load(klass + *data_offset);
    if (!loaders_.contains(data)) loaders_.emplace(data, jdk::WeakRef(java, loader));
    java->DeleteLocalRef(loader);
  }
}

jobject LoaderIndex::find(jdk::Java java, hotspot::Address loader_data) const {
  const auto found = loaders_.find(loader_data);
  return found == loaders_.end() ? nullptr : java->NewLocalRef(found->second.get());
}

}  // namespace jfrnative::periodic
