/* Plays the part of a VM's author, with a JVM that has no recorder as the VM. Where this file asks JVMTI, a real VM
 * would look into its own structures. docs/porting.md goes through it.
 *
 * Usage: minivm LIBJVM [OPTION...] MAIN_CLASS
 */
#include <dlfcn.h>
#include <jfrnative.h>
#include <jvmti.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_FRAMES = 256, MAX_OPTIONS = 64 };

static jvmtiEnv* ti;
static const jfrnative_event* collection;
static const jfrnative_event* class_parsed;

static void check(jfrnative_status status) {
  if (status == JFRNATIVE_OK) return;
  fprintf(stderr, "minivm: %s\n", jfrnative_last_error());
  exit(1);
}

/* ---- Step 1: show the recorder each class file, and each thread. */

static void JNICALL on_class_file(jvmtiEnv* jvmti, JNIEnv* env, jclass redefined, jobject loader, const char* name,
                                  jobject domain, jint size, const unsigned char* bytes, jint* out_size,
                                  unsigned char** out) {
  const int64_t start = jfrnative_now();
  unsigned char* new_bytes;
  size_t new_size;
  check(jfrnative_on_class_load(env, loader, name, redefined, bytes, (size_t)size, &new_bytes, &new_size));
  if (new_bytes != nullptr && (*jvmti)->Allocate(jvmti, (jlong)new_size, out) == JVMTI_ERROR_NONE) {
    memcpy(*out, new_bytes, new_size);
    *out_size = (jint)new_size;
  }
  free(new_bytes);

  /* Step 3: an event of the VM's own, from a thread that may block, so with a stack. */
  if (loader != nullptr && jfrnative_is_enabled(class_parsed)) {
    const jfrnative_value values[] = {jfrnative_text(name), jfrnative_integer(size)};
    jfrnative_commit_blocking(env, class_parsed, start, 0, values, 2);
  }
}

static void JNICALL on_thread_start(jvmtiEnv* jvmti, JNIEnv* env, jthread thread) {
  jfrnative_on_thread_start(env, thread);
}

static void JNICALL on_thread_end(jvmtiEnv* jvmti, JNIEnv* env, jthread thread) {
  jfrnative_on_thread_end(env, thread);
}

/* ---- Step 2: walk stacks. */

static int frames_of(jthread thread, jfrnative_frame* frames, int capacity) {
  jvmtiFrameInfo walked[MAX_FRAMES];
  jint count = 0;
  (*ti)->GetStackTrace(ti, thread, 0, capacity < MAX_FRAMES ? capacity : MAX_FRAMES, walked, &count);
  for (int i = 0; i < count; i++) {
    const int type = walked[i].location < 0 ? JFRNATIVE_FRAME_NATIVE : JFRNATIVE_FRAME_INTERPRETED;
    frames[i] = (jfrnative_frame){walked[i].method, (int32_t)walked[i].location, type};
  }
  return count;
}

static int walk_stack(void* context, JNIEnv* env, jfrnative_frame* frames, int capacity) {
  return frames_of(nullptr, frames, capacity);
}

static int sample_thread(void* context, JNIEnv* env, jobject thread, jfrnative_frame* frames, int capacity) {
  jint state = 0;
  (*ti)->GetThreadState(ti, thread, &state);
  return state & JVMTI_THREAD_STATE_RUNNABLE ? frames_of(thread, frames, capacity) : 0;
}

static jboolean describe_method(void* context, JNIEnv* env, jfrnative_method_id id, jfrnative_method_info* info) {
  jmethodID method = (jmethodID)id;
  char* name;
  char* descriptor;
  if ((*ti)->GetMethodName(ti, method, &name, &descriptor, nullptr) != JVMTI_ERROR_NONE) return JNI_FALSE;
  snprintf(info->name, sizeof info->name, "%s", name);
  snprintf(info->descriptor, sizeof info->descriptor, "%s", descriptor);
  (*ti)->Deallocate(ti, (unsigned char*)name);
  (*ti)->Deallocate(ti, (unsigned char*)descriptor);
  (*ti)->GetMethodModifiers(ti, method, &info->modifiers);
  return (*ti)->GetMethodDeclaringClass(ti, method, &info->declaring_class) == JVMTI_ERROR_NONE;
}

static int line_number(void* context, jfrnative_method_id id, int bytecode_index) {
  jvmtiLineNumberEntry* table;
  jint count;
  if ((*ti)->GetLineNumberTable(ti, (jmethodID)id, &count, &table) != JVMTI_ERROR_NONE) return -1;
  int line = -1;
  for (int i = 0; i < count && table[i].start_location <= bytecode_index; i++) line = table[i].line_number;
  (*ti)->Deallocate(ti, (unsigned char*)table);
  return line;
}

/* ---- Step 4: a built-in event, from inside the collector, where JNI is forbidden. */

static const char* const collectors[] = {"MiniMarkSweep", nullptr};
static int64_t collection_start;
static int collections;

static void JNICALL on_collection_start(jvmtiEnv* jvmti) {
  static thread_local int is_announced;
  if (!is_announced++) jfrnative_on_thread_start(nullptr, nullptr); /* a real VM does this as it starts the thread */
  collection_start = jfrnative_now();
}

static void JNICALL on_collection_end(jvmtiEnv* jvmti) {
  const int64_t end = jfrnative_now();
  const jfrnative_value values[] = {jfrnative_integer(collections++), jfrnative_integer(0),
                                    jfrnative_integer(end - collection_start)};
  jfrnative_commit(collection, collection_start, end, values, 3);
  jfrnative_on_class_unload(); /* any collection may have freed methods */
}

static void declare_events(void) {
  const jfrnative_field parsed[] = {{"className", JFRNATIVE_STRING, .label = "Class Name"},
                                    {"size", JFRNATIVE_INT, JFRNATIVE_BYTES, "Size"}};
  const jfrnative_event_info info = {sizeof info,
                                     "minivm.ClassParsed",
                                     parsed,
                                     2,
                                     .flags = JFRNATIVE_HAS_DURATION | JFRNATIVE_HAS_THREAD | JFRNATIVE_HAS_STACK,
                                     .label = "Class Parsed",
                                     .category = "Mini VM/Class Loading"};
  check(jfrnative_declare_event(&info, &class_parsed));

  const jfrnative_field collected[] = {
      {"gcId", JFRNATIVE_INT}, {"name", JFRNATIVE_CHOICE, .choices = collectors}, {"sumOfPauses", JFRNATIVE_LONG}};
  check(jfrnative_builtin_event("jdk.GarbageCollection", collected, 3, &collection));
}

/* ---- The VM that is borrowed. */

static JNIEnv* boot(const char* library, int argc, const char* const* argv, JavaVM** vm) {
  JavaVMOption options[MAX_OPTIONS];
  JavaVMInitArgs arguments = {JNI_VERSION_10, 0, options, JNI_FALSE};
  for (int i = 0; i < argc; i++) {
    if (!jfrnative_is_option(argv[i])) options[arguments.nOptions++] = (JavaVMOption){(char*)argv[i]};
  }
  void* handle = dlopen(library, RTLD_NOW | RTLD_GLOBAL);
  jint (*create)(JavaVM**, JNIEnv**, JavaVMInitArgs*) = handle ? dlsym(handle, "JNI_CreateJavaVM") : nullptr;
  JNIEnv* env;
  if (create == nullptr || create(vm, &env, &arguments) != JNI_OK) {
    fprintf(stderr, "minivm: cannot start %s\n", library);
    exit(1);
  }
  (**vm)->GetEnv(*vm, (void**)&ti, JVMTI_VERSION_1_2);
  (*ti)->AddCapabilities(ti,
                         &(jvmtiCapabilities){.can_get_line_numbers = 1, .can_generate_garbage_collection_events = 1});
  return env;
}

static void connect_hooks(void) {
  const jvmtiEventCallbacks hooks = {.ClassFileLoadHook = on_class_file,
                                     .ThreadStart = on_thread_start,
                                     .ThreadEnd = on_thread_end,
                                     .GarbageCollectionStart = on_collection_start,
                                     .GarbageCollectionFinish = on_collection_end};
  const jvmtiEvent events[] = {JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, JVMTI_EVENT_THREAD_START, JVMTI_EVENT_THREAD_END,
                               JVMTI_EVENT_GARBAGE_COLLECTION_START, JVMTI_EVENT_GARBAGE_COLLECTION_FINISH};
  (*ti)->SetEventCallbacks(ti, &hooks, sizeof hooks);
  for (int i = 0; i < 5; i++) (*ti)->SetEventNotificationMode(ti, JVMTI_ENABLE, events[i], nullptr);
}

int main(int argc, const char* const* argv) {
  if (argc < 3 || argc > MAX_OPTIONS) return fputs("usage: minivm LIBJVM [OPTION...] MAIN_CLASS\n", stderr), 2;
  JavaVM* vm;
  JNIEnv* env = boot(argv[1], argc - 3, argv + 2, &vm);

  const jfrnative_callbacks callbacks = {sizeof callbacks, .walk_stack = walk_stack, .sample_thread = sample_thread,
                                         .describe_method = describe_method, .line_number = line_number};
  check(jfrnative_create(vm, &callbacks, argc - 3, argv + 2));
  declare_events();
  connect_hooks();
  check(jfrnative_start(env));

  jclass program = (*env)->FindClass(env, argv[argc - 1]);
  jmethodID entry = program ? (*env)->GetStaticMethodID(env, program, "main", "([Ljava/lang/String;)V") : nullptr;
  if (entry != nullptr) {
    jobject no_arguments = (*env)->NewObjectArray(env, 0, (*env)->FindClass(env, "java/lang/String"), nullptr);
    (*env)->CallStaticVoidMethod(env, program, entry, no_arguments);
  }
  const int failed = (*env)->ExceptionCheck(env);
  (*env)->ExceptionDescribe(env);
  check(jfrnative_on_shutdown(env, "main has returned"));
  (*vm)->DestroyJavaVM(vm);
  return failed;
}
