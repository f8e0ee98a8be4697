// The native of Rewriter.java. An image is compiled from the classes that its builder has loaded, so they are
// retransformed there. The builder is HotSpot, which has given event classes their fields and empty methods.
#include "classfile/code.h"
#include "host/jvmti_calls.h"
#include "jdk/eager_instrumentation.h"
#include "jdk/event_classes.h"
#include "jdk/glue.h"
#include "jdk/jfr_module.h"
#include "jdk/string_paths.h"
#include "jdk/sturdy_classes.h"
#include "jdk/upcalls.h"
#include "periodic/secrets/java_events.h"

namespace jfrnative {
namespace {

using jdk::Java;
using Rewrite = std::function<Bytes(jclass type, jobject loader, ByteView class_file)>;

constexpr const char* kThrowableTracingClass = "java/lang/ThrowableTracing";

Bytes replace_body(ByteView class_file, std::string_view method, const classfile::StraightCode& code) {
  classfile::ClassFile type(class_file);
  classfile::MemberInfo& member = type.method_named(method);
  std::erase_if(member.attributes, [&](const auto& attribute) { return type.pool.utf8(attribute.name) == "Code"; });
  classfile::add_code(type.pool, member, code);
  return type.write();
}

Bytes always_true(ByteView class_file, std::string_view method) {
  return replace_body(class_file, method, {{classfile::kIconst1, classfile::kIreturn}, 1, 2});
}

// HotSpot calls it for each event class that is retransformed, and it would run that class's initialiser.
Bytes keep_retransformed_bytes(ByteView upcalls) {
  using namespace classfile;
  constexpr uint8_t kBytesParameter = 5;
  return replace_body(upcalls, "onRetransform", {{kAload, kBytesParameter, kAreturn}, 1, kBytesParameter + 1});
}

Bytes read_our_tracing_flag(ByteView class_file) {
  classfile::ClassFile type(class_file);
  for (const char* owner : {"java/lang/Throwable", "java/lang/Error"}) {
    type.pool.move_member(owner, "jfrTracing", "Z", kThrowableTracingClass, "jfrTracing");
  }
  return type.write();
}

Bytes rewrite_jdk_class(Java java, const std::string& name, ByteView class_file) {
  std::optional<Bytes> result;
  if (name == jdk::kUpcallsClass) {
    result = keep_retransformed_bytes(class_file);
  } else if (name == "jdk/jfr/internal/JVMSupport") {
    result = always_true(class_file, "shouldInstrument");  // it would ask whether the builder is in a container
  } else if (name == "com/oracle/svm/core/code/CodeInfoEncoder") {
    result = always_true(class_file, "shouldEncodeAllMethodMetadata");  // for descriptors and modifiers
  } else if (name.starts_with("java/lang/")) {
    result = read_our_tracing_flag(class_file);
  } else if (name == jdk::kRepositoryChunkClass) {
    result = jdk::leave_chunk_files_to_us(class_file);
  } else {
    result = jdk::rewrite_string_path(java, class_file);
    if (result && jdk::is_event_writer(name)) result = periodic::rewrite_event_writer(*result);
  }
  if (!result) throw Error("this JDK's {} is not as jfrnative knows it", name);
  return *result;
}

class Retransformer {
 public:
  explicit Retransformer(Java java) : java_(java), jvmti_(host::new_jvmti(java.vm())) {
    if (jvmti_ == nullptr) throw Error("the builder has no JVMTI");
    const jvmtiCapabilities capabilities{.can_retransform_classes = 1};
    host::check_jvmti(jvmti_, jvmti_->AddCapabilities(&capabilities), "retransform classes");
    host::set_jvmti_callbacks(jvmti_, {.ClassFileLoadHook = on_class_file}, this);
  }

  void run(const std::vector<jclass>& classes, Rewrite rewrite) {
    rewrite_ = std::move(rewrite);
    jvmti_->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
    const jvmtiError result = jvmti_->RetransformClasses(static_cast<jint>(classes.size()), classes.data());
    jvmti_->SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, nullptr);
    if (!failure_.empty()) throw Error("{}", failure_);
    host::check_jvmti(jvmti_, result, "retransform classes");
  }

 private:
  static void JNICALL on_class_file(jvmtiEnv* jvmti, JNIEnv* env, jclass redefined, jobject loader, const char* name,
                                    jobject /*domain*/, jint size, const unsigned char* bytes, jint* new_size,
                                    unsigned char** new_bytes) {
    if (redefined == nullptr) return;
    auto& self = host::jvmti_receiver<Retransformer>(jvmti);
    if (env != self.java_.env()) return;
    try {
      const jdk::LocalFrame frame(env);
      const Bytes result = self.rewrite_(redefined, loader, {bytes, static_cast<size_t>(size)});
      host::replace_class_file(jvmti, result, new_size, new_bytes);
    } catch (const std::exception& failure) {
      self.failure_ = fmt::format("cannot rewrite {}: {}", name, self.java_.describe(failure));
    }
  }

  Java java_;
  jvmtiEnv* jvmti_;
  Rewrite rewrite_;
  std::string failure_;
};

std::vector<jclass> classes_in(Java java, jobjectArray array) {
  std::vector<jclass> classes(java->GetArrayLength(array));
  java.checked(java->EnsureLocalCapacity(static_cast<jint>(classes.size())));
  for (jsize index = 0; jclass& type : classes) type = static_cast<jclass>(java->GetObjectArrayElement(array, index++));
  return classes;
}

void rewrite_for_image(Java java, const std::vector<jclass>& jdk_classes, const std::vector<jclass>& event_classes,
                       const std::vector<jclass>& registered_later) {
  for (const char* glue : {periodic::kSecretMaskClass, kThrowableTracingClass, "jfrnative/NativeTask"}) {
    jdk::define_glue(java, glue, {});
  }
  // Never destroyed, since the VM may still be showing it a class that another thread loads.
  auto& retransformer = *new Retransformer(java);
  retransformer.run(jdk_classes, [&](jclass type, jobject, ByteView class_file) {
    return rewrite_jdk_class(java, java.class_name(type), class_file);
  });

  const jdk::Upcalls upcalls(java);
  // The image counts in the same way.
  jdk::EventClasses counter;
  HashMap<std::string, jlong> ids;
  for (jclass type : event_classes) {
    const jdk::LocalFrame frame(java);
    ids[java.class_name(type)] = counter.new_type_id();
    // The builder links the new code, which uses jdk.jfr's internal classes.
    for (const char* opener : {"addReadEdge", "addInternalEventExport"}) {
      java.call_static<void>("jdk/jfr/internal/SecuritySupport", opener, "(Ljava/lang/Class;)V", type);
    }
  }
  HashSet<std::string> emptied;
  for (jclass type : registered_later) emptied.insert(java.class_name(type));
  retransformer.run(event_classes, [&](jclass type, jobject loader, ByteView class_file) {
    const std::string name = java.class_name(type);
    Bytes result =
        upcalls.instrument_at_load(java, ids.at(name), true, java->GetSuperclass(type), loader == nullptr, class_file);
    if (std::ranges::equal(result, class_file)) warn("jdk.jfr refuses {}, so it records nothing", name);
    return emptied.contains(name) ? replace_body(result, "<clinit>", {{classfile::kReturn}}) : result;
  });
}

}  // namespace
}  // namespace jfrnative

extern "C" JNIEXPORT void JNICALL Java_jfrnative_image_Rewriter_retransform(JNIEnv* env, jclass /*rewriter*/,
                                                                            jobjectArray jdk_classes,
                                                                            jobjectArray event_classes,
                                                                            jobjectArray registered_later) {
  using namespace jfrnative;
  try {
    rewrite_for_image(env, classes_in(env, jdk_classes), classes_in(env, event_classes),
                      classes_in(env, registered_later));
  } catch (const std::exception& failure) {
    const std::string cause = jdk::Java(env).describe(failure);
    env->ThrowNew(env->FindClass("java/lang/IllegalStateException"), cause.c_str());
  }
}
