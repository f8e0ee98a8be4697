#include "jdk/java_thread.h"

#include <array>
#include <memory>

#include "jdk/glue.h"
#include "jdk/references.h"
#include "support/log.h"

namespace jfrnative::jdk {
namespace {

using ThreadBody = std::function<void(Java)>;

void JNICALL run_thread_body(JNIEnv* env, jclass /*task*/, jlong address) {
  const std::unique_ptr<ThreadBody> body(reinterpret_cast<ThreadBody*>(address));
  try {
    (*body)(env);
  } catch (const std::exception& failure) {
    warn("a thread of the recorder has ended: {}", Java(env).describe(failure));
  }
}

struct TaskClass {
  explicit TaskClass(Java java)
      : type(java,
             define_glue(java, "jfrnative/NativeTask", std::array{native_method("call", "(J)V", run_thread_body)})),
        constructor(java.method(type.as_class(), "<init>", "(J)V")) {}

  GlobalRef type;
  jmethodID constructor;
};

jobject system_thread_group(Java java) {
  jobject current = java.call_static("java/lang/Thread", "currentThread", "()Ljava/lang/Thread;");
  jobject group = java.call(current, "getThreadGroup", "()Ljava/lang/ThreadGroup;");
  while (jobject parent = java.object_field(group, "parent", "Ljava/lang/ThreadGroup;")) group = parent;
  return group;
}

// The Runnable owns `body`, and frees it when it has run.
jobject new_task(Java java, const std::unique_ptr<ThreadBody>& body) {
  // A class can be defined once in a process, so this one is remembered for the process.
  static const auto& task_class = *new Lazy<TaskClass>;
  const TaskClass& task = task_class.get(java);
  return java.checked(java->NewObject(task.type.as_class(), task.constructor, reinterpret_cast<jlong>(body.get())));
}

}  // namespace

void run_under_boot_frames(Java java, std::function<void(Java)> body) {
  const LocalFrame frame(java);
  auto owned = std::make_unique<ThreadBody>(std::move(body));
  jobject runnable = new_task(java, owned);
  [[maybe_unused]] const ThreadBody* now_the_tasks = owned.release();
  java.call<void>(runnable, "run", "()V");
}

jobject start_java_thread(Java java, std::string_view name, std::function<void(Java)> body) {
  auto owned = std::make_unique<ThreadBody>(std::move(body));
  jobject runnable = new_task(java, owned);
  jobject thread =
      java.construct("java/lang/Thread", "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;Ljava/lang/String;JZ)V",
                     system_thread_group(java), runnable, java.new_string(name), jlong{0}, JNI_FALSE);
  java.call<void>(thread, "setContextClassLoader", "(Ljava/lang/ClassLoader;)V", jobject{});
  java.call<void>(thread, "setDaemon", "(Z)V", JNI_TRUE);
  java.call<void>(thread, "start", "()V");
  [[maybe_unused]] const ThreadBody* now_the_threads = owned.release();
  return thread;
}

jobject all_threads(Java java, bool has_virtual_threads) {
  if (!java.is_espresso()) {
    return java.call_static("java/lang/Thread", has_virtual_threads ? "getAllThreads" : "getThreads",
                            "()[Ljava/lang/Thread;");
  }
  // There those natives fail beyond recovery with JDK 17. This way needs a permission, which they do not.
  jobject group = system_thread_group(java);
  const jint room = 2 * java.call<jint>(group, "activeCount", "()I") + 64;
  jobject threads = java.checked(java->NewObjectArray(room, java.find_class("java/lang/Thread"), nullptr));
  const jint count = java.call<jint>(group, "enumerate", "([Ljava/lang/Thread;)I", threads);
  return java.call_static("java/util/Arrays", "copyOf", "([Ljava/lang/Object;I)[Ljava/lang/Object;", threads, count);
}

jobject all_stack_traces(Java java) {
  if (!java.is_espresso()) return java.call_static("java/lang/Thread", "getAllStackTraces", "()Ljava/util/Map;");
  jobject stacks = java.construct("java/util/LinkedHashMap", "()V");
  auto* threads = static_cast<jobjectArray>(all_threads(java, false));
  for (jsize index = 0; index < java->GetArrayLength(threads); index++) {
    const LocalFrame frame(java);
    jobject thread = java->GetObjectArrayElement(threads, index);
    java.call(stacks, "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;", thread,
              java.call(thread, "getStackTrace", "()[Ljava/lang/StackTraceElement;"));
  }
  return stacks;
}

}  // namespace jfrnative::jdk
