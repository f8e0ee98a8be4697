/* The C interface of jfrnative, for the authors of Java virtual machines. docs/porting.md is its tutorial.
 *
 * - A process has one recorder, which lives until the process ends. So do the handles that it gives out.
 * - Text is UTF-8, and is copied before a call returns.
 * - A struct that begins with `size` only ever grows at its end. Zero it, and set `size` to its sizeof.
 * - Every function is thread-safe, and leaves a pending Java exception as it was.
 * - "Signal-safe" means no JNI, no allocation and no lock: legal in a collector, at a safepoint and in a signal
 *   handler. Any other function may block, and one that takes a JNIEnv may run Java.
 */
#ifndef JFRNATIVE_H
#define JFRNATIVE_H

#include <jni.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-nullptr, readability-redundant-declaration): this is C, and it stands alone. */

/* ---- Errors ---- */

typedef enum jfrnative_status {
  JFRNATIVE_OK = 0,
  JFRNATIVE_ERROR_NULL = 1,      /* a pointer that is required is null */
  JFRNATIVE_ERROR_ARGUMENT = 2,  /* a malformed name, option, count or struct */
  JFRNATIVE_ERROR_TYPE = 3,      /* a value or a field of the wrong type */
  JFRNATIVE_ERROR_TOO_LARGE = 4, /* past a limit, or outside a field's range */
  JFRNATIVE_ERROR_ORDER = 5,     /* too early, too late, or on the wrong kind of thread */
  JFRNATIVE_ERROR_NOT_FOUND = 6, /* the running JDK has no such event type */
  JFRNATIVE_ERROR_DROPPED = 7,   /* no buffer was free; jdk.DataLoss counts the event */
  JFRNATIVE_ERROR_FAILED = 8     /* Java or the OS refused */
} jfrnative_status;

/* Why the calling thread's last failed call failed. Never null. Signal-safe. */
JNIEXPORT const char* jfrnative_last_error(void);
/* Such as "1.2.3". Signal-safe. */
JNIEXPORT const char* jfrnative_version(void);

/* ---- What the VM can tell ---- */

/* Whatever identifies a method in the VM. It is never dereferenced. */
typedef const void* jfrnative_method_id;

typedef enum jfrnative_frame_type {
  JFRNATIVE_FRAME_INTERPRETED = 0,
  JFRNATIVE_FRAME_COMPILED = 1,
  JFRNATIVE_FRAME_INLINED = 2,
  JFRNATIVE_FRAME_NATIVE = 3,
  JFRNATIVE_FRAME_UNKNOWN = 4
} jfrnative_frame_type;

typedef struct jfrnative_frame {
  jfrnative_method_id method;
  int32_t bytecode_index;
  int32_t type; /* a jfrnative_frame_type */
} jfrnative_frame;

#define JFRNATIVE_MAX_NAME 1024 /* with the final NUL */

/* These three come zeroed, with `size` set. */
typedef struct jfrnative_method_info {
  size_t size;
  jclass declaring_class; /* a local reference */
  int32_t modifiers;
  jboolean is_hidden; /* readers leave such frames out */
  char name[JFRNATIVE_MAX_NAME];
  char descriptor[JFRNATIVE_MAX_NAME];
} jfrnative_method_info;

typedef struct jfrnative_class_info {
  size_t size;
  int32_t modifiers;
  jboolean is_hidden;
  char name[JFRNATIVE_MAX_NAME]; /* with slashes */
} jfrnative_class_info;

typedef struct jfrnative_thread_info {
  size_t size;
  int64_t os_id;
  char os_name[JFRNATIVE_MAX_NAME];
} jfrnative_thread_info;

/* Each callback is optional. Java is asked in place of one that is null, and about a class or thread for which one
 * returns false. They are called on threads that have a JNIEnv, several at once, with no lock of the recorder held. */
typedef struct jfrnative_callbacks {
  size_t size;
  void* context; /* the first argument of each */

  /* Writes at most `capacity` frames of the calling thread, top first, and returns how many. It is called for every
   * event that has a stack. Needs describe_method. */
  int (*walk_stack)(void* context, JNIEnv* env, jfrnative_frame* frames, int capacity);
  /* These two are called only for a stack that is new. False leaves the frame out, and an unknown line is -1. */
  jboolean (*describe_method)(void* context, JNIEnv* env, jfrnative_method_id method, jfrnative_method_info* info);
  int (*line_number)(void* context, jfrnative_method_id method, int bytecode_index);

  jboolean (*describe_class)(void* context, JNIEnv* env, jclass type, jfrnative_class_info* info);
  jboolean (*describe_thread)(void* context, JNIEnv* env, jobject thread, jfrnative_thread_info* info);

  /* Writes local references to at most `capacity` of the threads that now run Java code, or else a native method, and
   * returns how many such threads there are. */
  int (*list_threads)(void* context, JNIEnv* env, jboolean in_native, jobject* threads, int capacity);
  /* As walk_stack, for another thread; 0 if it no longer runs. It feeds jdk.ExecutionSample and, where the top frame is
   * native, jdk.NativeMethodSample. Java cannot stand in for it. Needs describe_method. */
  int (*sample_thread)(void* context, JNIEnv* env, jobject thread, jfrnative_frame* frames, int capacity);

  /* Passes the class's original bytes through jfrnative_on_class_load again, and redefines it with the result.
   * Without it, event classes are instrumented as they load, whether or not anything records. */
  jboolean (*retransform_class)(void* context, JNIEnv* env, jclass type);
} jfrnative_callbacks;

/* ---- The life of the VM ---- */

/* Whether a word of the command line is the recorder's, such as -XX:StartFlightRecording or -Xlog:jfr. */
JNIEXPORT jboolean jfrnative_is_option(const char* word);
/* Makes the recorder. Call it once, before jdk.jfr loads; Java need not run yet. `callbacks` may be null. `argv` is
 * the VM's options, without the main class and what follows it; words that are not the recorder's are passed over. */
JNIEXPORT jfrnative_status jfrnative_create(JavaVM* vm, const jfrnative_callbacks* callbacks, int argc,
                                            const char* const* argv);
/* Starts the recordings that the options name. Call it once, when the module system is up and before main. */
JNIEXPORT jfrnative_status jfrnative_start(JNIEnv* env);
/* Call it when the VM begins to exit, before Java's shutdown hooks, which write the recordings. It commits
 * jdk.Shutdown, and stops sampling and serving jcmd. `reason` may be null. */
JNIEXPORT jfrnative_status jfrnative_on_shutdown(JNIEnv* env, const char* reason);
/* Call it before the VM ends from a fatal error. If something records, it writes hs_err_pidPID.jfr. Signal-safe. */
JNIEXPORT void jfrnative_on_crash(void);

/* Call it with each class file before it is parsed. `loader` is null for the boot loader, `name` has slashes and may
 * be null, and `redefined` is null unless the class exists. If `*new_bytes` is then not null, parse those bytes
 * instead, and free() them. Before jfrnative_start it changes nothing, and does not use `env`. */
JNIEXPORT jfrnative_status jfrnative_on_class_load(JNIEnv* env, jobject loader, const char* name, jclass redefined,
                                                   const unsigned char* bytes, size_t size, unsigned char** new_bytes,
                                                   size_t* new_size);
/* Call it when classes have been unloaded, before any of their method ids is used again. Signal-safe. */
JNIEXPORT jfrnative_status jfrnative_on_class_unload(void);

/* Call these on the thread itself. They let jfrnative_commit name it. For a thread that Java does not know, such as
 * a collector's, `env` and `thread` are null, and the name is the one that it has in the OS. */
JNIEXPORT jfrnative_status jfrnative_on_thread_start(JNIEnv* env, jobject thread);
JNIEXPORT jfrnative_status jfrnative_on_thread_end(JNIEnv* env, jobject thread);

/* ---- The natives of jdk.jfr.internal.JVM ---- */

/* JVM.registerNatives, which binds the rest. <jfrnative_natives.h> declares them all, under HotSpot's names. */
JNIEXPORT void jfr_register_natives(JNIEnv* env, jclass jvm);
/* The function for a native, or null. */
JNIEXPORT void* jfrnative_find_native(const char* name, const char* descriptor);
/* What System.loadLibrary("jfrnative") calls in a VM that is linked with libjfrnative.a. */
JNIEXPORT jint JNICALL JNI_OnLoad_jfrnative(JavaVM* vm, void* reserved);

/* ---- Event types ---- */

#define JFRNATIVE_MAX_FIELDS 64
#define JFRNATIVE_MAX_DECLARED_EVENTS 128

typedef enum jfrnative_field_type {
  JFRNATIVE_BOOLEAN = 1, /* takes jfrnative_integer, 0 or 1 */
  JFRNATIVE_INT = 2,     /* takes jfrnative_integer */
  JFRNATIVE_LONG = 3,    /* takes jfrnative_integer; fits any integer field of a built-in event */
  JFRNATIVE_DOUBLE = 4,  /* takes jfrnative_real; fits a float too */
  JFRNATIVE_STRING = 5,  /* takes jfrnative_text */
  JFRNATIVE_CHOICE = 6,  /* takes jfrnative_integer, an index into `choices`; fits a GC name, a cause and the like */
  /* Values for the rest can be given to jfrnative_commit_blocking alone. */
  JFRNATIVE_CLASS = 7,        /* takes jfrnative_object */
  JFRNATIVE_THREAD = 8,       /* takes jfrnative_object */
  JFRNATIVE_CLASS_LOADER = 9, /* takes jfrnative_object, null for the boot loader; in built-in events only */
  JFRNATIVE_METHOD = 10       /* takes jfrnative_method; in built-in events only; needs describe_method */
} jfrnative_field_type;

typedef enum jfrnative_unit {
  JFRNATIVE_NO_UNIT = 0,
  JFRNATIVE_BYTES = 1,
  JFRNATIVE_NANOSECONDS = 2, /* a span, such as the difference of two jfrnative_now() */
  JFRNATIVE_FRACTION = 3,    /* 1.0 shows as 100% */
  JFRNATIVE_ADDRESS = 4,
  JFRNATIVE_HERTZ = 5
} jfrnative_unit;

typedef struct jfrnative_field {
  const char* name; /* a member of a built-in struct is named as in "heapSpace.start" */
  int32_t type;     /* a jfrnative_field_type */
  /* The rest is optional. */
  int32_t unit; /* a jfrnative_unit */
  const char* label;
  const char* const* choices; /* ends with a null */
} jfrnative_field;

enum {
  JFRNATIVE_HAS_DURATION = 1,
  JFRNATIVE_HAS_THREAD = 2,
  JFRNATIVE_HAS_STACK = 4,
  JFRNATIVE_OFF_BY_DEFAULT = 8 /* recorded only where settings enable it by name */
};

typedef struct jfrnative_event_info {
  size_t size;
  const char* name; /* such as "myvm.Compilation" */
  const jfrnative_field* fields;
  size_t field_count;
  /* The rest is optional. */
  uint32_t flags;
  const char* label;
  const char* description;
  const char* category;    /* levels are joined by '/', as in "My VM/Compiler" */
  int64_t threshold_nanos; /* the default of the setting "threshold" */
} jfrnative_event_info;

typedef struct jfrnative_event jfrnative_event;

/* Adds an event type of the VM's own. It does not load jdk.jfr. Once jdk.jfr has made its recorder, the calling
 * thread must be one that may run Java. */
JNIEXPORT jfrnative_status jfrnative_declare_event(const jfrnative_event_info* info, const jfrnative_event** event);
/* Gives a handle for one of the JDK's event types, such as "jdk.GarbageCollection", and for those of its fields that
 * the VM will fill. A field that the running JDK lacks gets a warning, and is passed over. Before the first recording
 * the JDK's types are not known: a wrong name or type then gets a warning later, and the event stays disabled. */
JNIEXPORT jfrnative_status jfrnative_builtin_event(const char* name, const jfrnative_field* fields, size_t field_count,
                                                   const jfrnative_event** event);

/* ---- Committing ---- */

/* The most text in one event, in bytes. */
#define JFRNATIVE_MAX_TEXT 8192
#define JFRNATIVE_MAX_TEXT_BLOCKING 16777216

/* Make one with the functions below. */
typedef struct jfrnative_value {
  uint64_t tag; /* the kind in the low byte, and above it the size of a text */
  union {
    int64_t integer;
    double real;
    const void* pointer;
  } as;
} jfrnative_value;

enum {
  JFRNATIVE_VALUE_MISSING = 0,
  JFRNATIVE_VALUE_INTEGER = 1,
  JFRNATIVE_VALUE_REAL = 2,
  JFRNATIVE_VALUE_TEXT = 3,
  JFRNATIVE_VALUE_OBJECT = 4,
  JFRNATIVE_VALUE_METHOD = 5
};

static inline jfrnative_value jfrnative_integer(int64_t integer) {
  const jfrnative_value value = {JFRNATIVE_VALUE_INTEGER, {integer}};
  return value;
}
/* Fits any field. */
static inline jfrnative_value jfrnative_missing(void) {
  const jfrnative_value value = {JFRNATIVE_VALUE_MISSING, {0}};
  return value;
}
static inline jfrnative_value jfrnative_real(double real) {
  jfrnative_value value = {JFRNATIVE_VALUE_REAL, {0}};
  value.as.real = real;
  return value;
}
static inline jfrnative_value jfrnative_sized_text(const char* text, size_t size) {
  jfrnative_value value = {JFRNATIVE_VALUE_TEXT | (uint64_t)(size < UINT32_MAX ? size : UINT32_MAX) << 8, {0}};
  value.as.pointer = text;
  return value;
}
/* Null is recorded as null. */
static inline jfrnative_value jfrnative_text(const char* text) {
  return text == NULL ? jfrnative_missing() : jfrnative_sized_text(text, strlen(text));
}
static inline jfrnative_value jfrnative_object(jobject object) {
  jfrnative_value value = {JFRNATIVE_VALUE_OBJECT, {0}};
  value.as.pointer = object;
  return value;
}
static inline jfrnative_value jfrnative_method(jfrnative_method_id method) {
  jfrnative_value value = {JFRNATIVE_VALUE_METHOD, {0}};
  value.as.pointer = method;
  return value;
}

/* Whether a running recording wants the event: one load. False for null. Signal-safe. */
static inline int jfrnative_is_enabled(const jfrnative_event* event) {
  return event != NULL && __atomic_load_n((const unsigned char*)event, __ATOMIC_RELAXED);
}

/* The recorder's clock, in nanoseconds. 0 before there is a recorder. Signal-safe. */
JNIEXPORT int64_t jfrnative_now(void);

/* Records an event, unless it is disabled or shorter than its threshold, which is no error. `start` and `end` come
 * from jfrnative_now(); an `end` of 0 is now, and a `start` of 0 is `end`. `values` has one for each field, in order.
 * The event has no stack. Signal-safe. */
JNIEXPORT jfrnative_status jfrnative_commit(const jfrnative_event* event, int64_t start, int64_t end,
                                            const jfrnative_value* values, size_t count);
/* The same for a thread that may block and, unless `env` is null, run Java. It takes the stack if the settings ask
 * for it, and waits for a slow disk rather than drop the event. */
JNIEXPORT jfrnative_status jfrnative_commit_blocking(JNIEnv* env, const jfrnative_event* event, int64_t start,
                                                     int64_t end, const jfrnative_value* values, size_t count);

/* ---- For perf and jstat ---- */

typedef struct jfrnative_code_line {
  const void* address; /* the line holds from here to the next entry's address */
  const char* file;
  int32_t line;
} jfrnative_code_line;

typedef struct jfrnative_code {
  size_t size;
  const void* address; /* the instructions are read during the call */
  size_t code_size;
  const char* name;
  /* For a method; both are null for a stub. */
  const char* class_name; /* with slashes */
  const char* descriptor;
  /* Optional, in any order. */
  const jfrnative_code_line* lines;
  size_t line_count;
} jfrnative_code;

/* Whether the option jit-map is on. If not, the next two do nothing. */
JNIEXPORT jboolean jfrnative_wants_code(void);
/* Call these as code is installed and freed, on any thread, from jfrnative_create on. Code that is older may be
 * reported at any time. */
JNIEXPORT jfrnative_status jfrnative_on_code_load(const jfrnative_code* code);
JNIEXPORT jfrnative_status jfrnative_on_code_unload(const void* address);

/* Adds a counter for jstat, such as "java.cls.loadedClasses", after jfrnative_start. Store its value in `**counter`
 * at any time. The unit is none, bytes, nanoseconds or hertz. */
JNIEXPORT jfrnative_status jfrnative_add_counter(JNIEnv* env, const char* name, jfrnative_unit unit, int64_t** counter);

/* NOLINTEND(modernize-use-nullptr, readability-redundant-declaration) */

#ifdef __cplusplus
}
#endif

#endif
