#include "host/method_tracer.h"

#include <algorithm>

#include "host/jvmti.h"
#include "jdk/jfr_module.h"

namespace jfrnative::host {
namespace {

constexpr uint16_t kSuperFlag = 0x0020;  // in a class file's flags, but not among a class's modifiers

std::string package_path(std::string_view class_name) {
  const size_t slash = class_name.rfind('/');
  return std::string(class_name.substr(0, slash == std::string_view::npos ? 0 : slash));
}

// A class that is not defined yet gets a constant from what its file says.
Key key_ahead_of_definition(jdk::Java java, JavaHost& host, const classfile::ClassFile& file, jobject loader,
                            jobject module) {
  const std::string name = from_modified_utf8(file.name());
  std::string package = package_path(name);
  std::ranges::replace(package, '/', '.');
  return host.recorder().constants().add(
      host.recorder().schema().core().java_class,
      {{"classLoader", host.classes().loader_key(java, loader)},
       {"name", name},
       {"package", host.classes().package_key(java, module, java.new_string(package))},
       {"modifiers", file.access & ~kSuperFlag},
       {"hidden", false}});
}

}  // namespace

MethodTracer::MethodTracer(JavaVM* vm, JavaHost& host) : host_(host), jvmti_(new_jvmti(vm)), methods_(host.recorder()) {
  if (jvmti_ == nullptr) throw Error("this VM has no JVMTI");
  jvmtiCapabilities capabilities{};
  capabilities.can_retransform_classes = 1;
  capabilities.can_get_constant_pool = 1;
  check_jvmti(jvmti_, jvmti_->AddCapabilities(&capabilities), "look into classes through JVMTI");
  jvmtiEventCallbacks callbacks{};
  callbacks.ClassFileLoadHook = on_class_file;
  jvmti_->SetEnvironmentLocalStorage(this);
  check_jvmti(jvmti_, jvmti_->SetEventCallbacks(&callbacks, sizeof callbacks), "set JVMTI's callbacks");
  check_jvmti(jvmti_, jvmti_->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr),
              "see classes load");
}

std::shared_ptr<const MethodTracer::Filters> MethodTracer::filters() const {
  const std::lock_guard lock(mutex_);
  return filters_;
}

bool MethodTracer::may_declare(jclass type, std::string_view method_name) const {
  jint count = 0;
  JvmtiMemory<jmethodID> methods(jvmti_);
  if (jvmti_->GetClassMethods(type, &count, methods.out()) != JVMTI_ERROR_NONE) return true;  // not linked yet
  return std::any_of(methods.get(), methods.get() + count, [&](jmethodID method) {
    JvmtiMemory<char> name(jvmti_);
    return jvmti_->GetMethodName(method, name.out(), nullptr, nullptr) == JVMTI_ERROR_NONE && name.get() == method_name;
  });
}

// JVMTI does not show annotations, and reflection would load classes. But a class's constants name all that it carries.
bool MethodTracer::may_match(jclass type, std::string_view name, const classfile::MethodFilter& filter) const {
  if (!filter.class_name.empty()) return filter.class_name == name;
  jint count = 0;
  jint size = 0;
  JvmtiMemory<unsigned char> pool(jvmti_);
  if (jvmti_->GetConstantPool(type, &count, &size, pool.out()) != JVMTI_ERROR_NONE) return false;
  const std::string_view constants(reinterpret_cast<const char*>(pool.get()), size);
  if (!filter.annotation.empty()) return constants.contains(filter.annotation);
  return constants.contains(filter.method_name) && may_declare(type, filter.method_name);
}

jobjectArray MethodTracer::set_filters(jdk::Java java, Filters filters) {
  {
    const std::lock_guard lock(mutex_);
    filters_ = std::make_shared<Filters>(filters);
  }
  const HashSet<std::string> modified = methods_.modified_class_names();
  jint count = 0;
  JvmtiMemory<jclass> loaded(jvmti_);
  check_jvmti(jvmti_, jvmti_->GetLoadedClasses(&count, loaded.out()), "list the loaded classes");
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): addresses decide nothing here
  const jclass* unchanged = std::partition(loaded.get(), loaded.get() + count, [&](jclass type) {
    jboolean is_modifiable = JNI_FALSE;
    JvmtiMemory<char> signature(jvmti_);
    jvmti_->IsModifiableClass(type, &is_modifiable);
    if (!is_modifiable || jvmti_->GetClassSignature(type, signature.out(), nullptr) != JVMTI_ERROR_NONE) return false;
    const std::string name(signature.get() + 1, std::char_traits<char>::length(signature.get()) - 2);
    return modified.contains(name) ||
           std::ranges::any_of(filters, [&](const auto& filter) { return may_match(type, name, filter); });
  });
  const auto changing = static_cast<jsize>(unchanged - loaded.get());
  jobjectArray classes = java.checked(java->NewObjectArray(changing, java.find_class("java/lang/Class"), nullptr));
  for (jsize i = 0; i < count; i++) {
    if (i < changing) java->SetObjectArrayElement(classes, i, loaded.get()[i]);
    java->DeleteLocalRef(loaded.get()[i]);
  }
  return classes;
}

jobject MethodTracer::module_of(jdk::Java java, jobject loader, const std::string& package) const {
  jobject named = nullptr;
  check_jvmti(jvmti_, jvmti_->GetNamedModule(loader, package.c_str(), &named), "find a class's module");
  if (named != nullptr) return named;
  constexpr const char* kGetter = "()Ljava/lang/Module;";
  return loader == nullptr ? java.call_static("jdk/internal/loader/BootLoader", "getUnnamedModule", kGetter)
                           : java.call(loader, "getUnnamedModule", kGetter);
}

std::optional<Bytes> MethodTracer::transform(jdk::Java java, jobject loader, jclass redefined, ByteView class_file) {
  std::optional<classfile::ClassFile> file;
  std::vector<classfile::ChosenMethod> chosen;
  try {
    chosen = classfile::choose_methods(file.emplace(class_file), *filters());
  } catch (const Error&) {
    return std::nullopt;  // the VM will say what is wrong with it
  }
  const std::string name(file->name());
  if ((chosen.empty() && redefined == nullptr) || (loader == nullptr && name.starts_with("jdk/jfr/"))) return {};

  const jdk::LocalFrame frame(java);
  jobject module = module_of(java, loader, package_path(name));
  const std::vector<jdk::TracedMethod> methods = methods_.choose(java, module, name, chosen);
  if (methods.empty()) return std::nullopt;
  {
    const IdScope scope(host_.recorder().threads(), host_.recorder().threads().current());
    methods_.define_constants(redefined != nullptr ? host_.classes().class_key(java, redefined)
                                                   : key_ahead_of_definition(java, host_, *file, loader, module),
                              methods);
  }
  std::optional<Bytes> result = jdk::add_trace_calls(java, module, loader, name, class_file, methods);
  if (!result) return std::nullopt;
  jobject jfr_module = java.call(java.find_class(jdk::kJvmClass), "getModule", "()Ljava/lang/Module;");
  check_jvmti(jvmti_, jvmti_->AddModuleReads(module, jfr_module), "let its module read jdk.jfr");
  jdk::publish_method_timers(java, methods.front().id >> jdk::kMethodIndexBits);
  return result;
}

void JNICALL MethodTracer::on_class_file(jvmtiEnv* jvmti, JNIEnv* env, jclass redefined, jobject loader,
                                         const char* name, jobject /*domain*/, jint size, const unsigned char* bytes,
                                         jint* new_size, unsigned char** new_bytes) {
  void* storage = nullptr;
  if (jvmti->GetEnvironmentLocalStorage(&storage) != JVMTI_ERROR_NONE) return;
  MethodTracer& tracer = *static_cast<MethodTracer*>(storage);
  const jdk::Java java(env);
  try {
    const auto admits = [&](const classfile::MethodFilter& filter) { return !name || filter.admits_class(name); };
    if (redefined == nullptr && std::ranges::none_of(*tracer.filters(), admits)) return;
    const std::optional<Bytes> result = tracer.transform(java, loader, redefined, {bytes, static_cast<size_t>(size)});
    if (result) replace_class_file(jvmti, *result, new_size, new_bytes);
  } catch (const std::exception& failure) {
    warn("the methods of {} are neither timed nor traced: {}", name ? name : "a class", java.describe(failure));
  }
}

}  // namespace jfrnative::host
