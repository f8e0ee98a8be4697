#include "jni/profilers.h"

#include "host/jvmti.h"
#include "host/sampling/hotspot_samples.h"
#include "host/sampling/jvmti_stacks.h"
#include "jni/runtime.h"

namespace jfrnative::jni {

void Profilers::start() {
  if (!make_source) make_source = [this](jdk::Java java) { return best_source(java); };
  threads_ =
      std::make_unique<periodic::ThreadSampler>(runtime_.vm, *runtime_.host, runtime_.samples_threads, make_source);
  if (!runtime_.may_use_jvmti) return;
  const hotspot::VmStructs* structs = runtime_.vm_structs ? &*runtime_.vm_structs : nullptr;
  const int64_t capacity = runtime_.options.recorder.old_object_queue_size.value_or(host::OldObjects::kUsualCapacity);
  old_objects_ = std::make_unique<host::OldObjects>(runtime_.vm, *runtime_.host, capacity, structs != nullptr);
  allocations_ = std::make_unique<host::AllocationSampler>(runtime_.vm, *runtime_.host, structs, *old_objects_);
}

void Profilers::emit_old_objects(jdk::Java java, int64_t cutoff_ticks, bool young_ones_too) {
  if (old_objects_) old_objects_->emit(java, cutoff_ticks, young_ones_too);
}

std::unique_ptr<host::SampleSource> Profilers::best_source(jdk::Java java) const {
  auto* jvmti_host = dynamic_cast<host::JvmtiHost*>(runtime_.host.get());
  jvmtiEnv* jvmti = jvmti_host == nullptr ? nullptr : host::new_jvmti(runtime_.vm);
  if (jvmti == nullptr) return nullptr;
  const auto& structs = runtime_.vm_structs;
  const auto layout = structs ? host::ThreadLayout::find(*structs, java) : std::nullopt;
  const auto walk = layout ? host::SignalStacks::find_walk(runtime_.vm) : nullptr;
  if (walk == nullptr) return std::make_unique<host::JvmtiSamples>(jvmti, *jvmti_host);
  const void* precise_code =
      runtime_.vm_has_argument("-XX:-DebugNonSafepoints") ? nullptr : structs->flag("DebugNonSafepoints");
  return std::make_unique<host::HotSpotSamples>(jvmti, *jvmti_host, *layout, walk,
                                                static_cast<bool*>(const_cast<void*>(precise_code)));
}

}  // namespace jfrnative::jni
