#include "periodic/vm/management.h"

#include <dlfcn.h>

#include "jdk/references.h"
#include "periodic/vm/java_objects.h"
#include "support/error.h"

namespace jfrnative::periodic {
namespace {

using jdk::Java;

constexpr const char* kManagementFactory = "java/lang/management/ManagementFactory";

class Beans final : public Management {
 public:
  explicit Beans(Java java) : threads_(java, bean(java, "Thread")) {}

  jobject heap_usage(Java java) const override {
    return java.call(bean(java, "Memory"), "getHeapMemoryUsage", "()Ljava/lang/management/MemoryUsage;");
  }
  jobject memory_pools(Java java) const override {
    return to_array(java, java.call_static(kManagementFactory, "getMemoryPoolMXBeans", "()Ljava/util/List;"));
  }
  bool has_commands() const override { return false; }
  std::string run_command(Java, std::string_view command) const override { throw Error("this VM has no {}", command); }

 private:
  static jobject bean(Java java, const char* name) {
    return java.call_static(kManagementFactory, fmt::format("get{}MXBean", name).c_str(),
                            fmt::format("()Ljava/lang/management/{}MXBean;", name).c_str());
  }

  int64_t read_or_negative(Java java, const Counter& counter, jlong thread_id) const override {
    const jdk::LocalFrame frame(java);
    try {
      jobject target = counter.bean == std::string_view("Thread") ? threads_.get() : bean(java, counter.bean);
      if (counter.descriptor == "()I") return java.call<jint>(target, counter.getter, "()I");
      return java.call<jlong>(target, counter.getter, std::string(counter.descriptor).c_str(), thread_id);
    } catch (const jdk::JavaException&) {
      java->ExceptionClear();  // Measuring threads is optional.
      return -1;
    }
  }

  jdk::GlobalRef threads_;
};

// The JDK's libraries stay loaded. Their JNI_OnLoad only fetches the VM's function table, so Java may call it again.
void* open_jdk_library(Java java, std::string_view name) {
  const std::string path = fmt::format("{}/lib/lib{}.so", system_property(java, "java.home").value_or(""), name);
  void* library = dlopen(path.c_str(), RTLD_LAZY);
  if (library == nullptr) return nullptr;
  const auto on_load = reinterpret_cast<decltype(&JNI_OnLoad)>(dlsym(library, "JNI_OnLoad"));
  return on_load != nullptr && java.checked(on_load(java.vm(), nullptr)) > 0 ? library : nullptr;
}

// None of the natives that we call looks at its receiver.
template <typename Result, typename... Args>
Result call_jdk_native(Java java, void* library, const std::string& name, Args... args) {
  const auto native = reinterpret_cast<Result (*)(JNIEnv*, jobject, Args...)>(dlsym(library, name.c_str()));
  if (native == nullptr) throw Error("this JDK has no function {}", name);
  return java.checked(native(java.env(), nullptr, args...));
}

class Natives final : public Management {
 public:
  Natives(void* library, void* extensions) : library_(library), extensions_(extensions) {}

  jobject heap_usage(Java java) const override {
    return call<jobject>(java, "MemoryImpl_getMemoryUsage0", jboolean{1});
  }
  jobject memory_pools(Java java) const override { return call<jobject>(java, "MemoryImpl_getMemoryPools0"); }
  bool has_commands() const override { return extensions_ != nullptr; }
  std::string run_command(Java java, std::string_view command) const override {
    return java.text(call_jdk_native<jobject>(
        java, extensions_, "Java_com_sun_management_internal_DiagnosticCommandImpl_executeDiagnosticCommand",
        java.new_string(command)));
  }

 private:
  template <typename Result, typename... Args>
  Result call(Java java, const char* name, Args... args) const {
    return call_jdk_native<Result>(java, library_, std::string("Java_sun_management_") + name, args...);
  }

  int64_t read_or_negative(Java java, const Counter& counter, jlong thread_id) const override {
    if (counter.descriptor == "(J)J") return call<jlong>(java, counter.native, thread_id);
    return counter.descriptor == "()I" ? call<jint>(java, counter.native) : call<jlong>(java, counter.native);
  }

  void* library_;
  void* extensions_;
};

}  // namespace

std::unique_ptr<const Management> Management::open(Java java, bool is_hotspot) {
  try {
    if (!is_hotspot) return std::make_unique<Beans>(java);
    void* library = open_jdk_library(java, "management");
    if (library != nullptr) return std::make_unique<Natives>(library, open_jdk_library(java, "management_ext"));
  } catch (const jdk::JavaException&) {
    java->ExceptionClear();
  }
  return nullptr;
}

}  // namespace jfrnative::periodic
