#include "jdk/vm_event_type.h"

#include <algorithm>

#include "jdk/jfr_module.h"
#include "support/error.h"

namespace jfrnative::jdk {
namespace {

constexpr const char* kTypeLibraryClass = "jdk/jfr/internal/TypeLibrary";
constexpr jlong kIdsForBasicTypes = 16;  // the last of the reserved ids

class Synchronized {
 public:
  Synchronized(Java java, jobject monitor) : java_(java), monitor_(monitor) {
    if (java->MonitorEnter(monitor) != JNI_OK) throw JavaException();
  }
  Synchronized(const Synchronized&) = delete;
  Synchronized& operator=(const Synchronized&) = delete;
  ~Synchronized() { java_->MonitorExit(monitor_); }

 private:
  Java java_;
  jobject monitor_;
};

void add_to_list(Java java, jobject list, jobject element) {
  java.call<bool>(list, "add", "(Ljava/lang/Object;)Z", element);
}

void annotate(Java java, jobject annotations, const char* type, jobject value) {
  const LocalFrame frame(java);
  const char* descriptor = value == nullptr ? "(Ljava/lang/Class;)V" : "(Ljava/lang/Class;Ljava/lang/Object;)V";
  add_to_list(java, annotations, java.construct("jdk/jfr/AnnotationElement", descriptor, java.find_class(type), value));
}

jobject annotations_of(Java java, const VmEventType& type) {
  const auto boxed = [&](jboolean value) {
    return java.call_static("java/lang/Boolean", "valueOf", "(Z)Ljava/lang/Boolean;", value);
  };
  jobject list = java.construct("java/util/ArrayList", "()V");
  if (type.label) annotate(java, list, "jdk/jfr/Label", java.new_string(*type.label));
  if (type.description) annotate(java, list, "jdk/jfr/Description", java.new_string(*type.description));
  if (!type.category.empty()) annotate(java, list, "jdk/jfr/Category", java.new_strings(type.category));
  annotate(java, list, "jdk/jfr/Enabled", boxed(type.is_enabled));
  if (type.has_stack) annotate(java, list, "jdk/jfr/StackTrace", boxed(JNI_TRUE));
  if (type.has_duration) {
    annotate(java, list, "jdk/jfr/Threshold", java.new_string(fmt::format("{} ns", type.threshold_nanos)));
  }
  return list;
}

void add_described_field(Java java, jobject access, jobject type, const VmEventType::Field& field) {
  const LocalFrame frame(java);
  jobject annotations = java.construct("java/util/ArrayList", "()V");
  if (field.label) annotate(java, annotations, "jdk/jfr/Label", java.new_string(*field.label));
  if (field.unit.type != nullptr) {
    annotate(java, annotations, field.unit.type, field.unit.value ? java.new_string(field.unit.value) : nullptr);
  }
  jobject value_type = java.call_static("jdk/jfr/internal/Type", "getKnownType",
                                        "(Ljava/lang/String;)Ljdk/jfr/internal/Type;", java.new_string(field.type));
  const std::string_view type_name = field.type;
  const jboolean is_pooled = type_name == "java.lang.Class" || type_name == "java.lang.Thread";
  jobject descriptor = java.call(
      access, "newValueDescriptor",
      "(Ljava/lang/String;Ljdk/jfr/internal/Type;Ljava/util/List;IZLjava/lang/String;)Ljdk/jfr/ValueDescriptor;",
      java.new_string(field.name), value_type, annotations, jint{0}, is_pooled, jobject{});
  java.call<void>(type, "add", "(Ljdk/jfr/ValueDescriptor;)V", descriptor);
}

// The JDK's own types count up from the bottom of the reserved ids, so these count down from the top.
jlong unused_reserved_id(Java java) {
  const LocalFrame frame(java);
  jclass jvm = java.find_class(kJvmClass);
  jclass library = java.find_class(kTypeLibraryClass);
  jobject types =
      java->GetStaticObjectField(library, java.checked(java->GetStaticFieldID(library, "types", "Ljava/util/Map;")));
  const jlong limit =
      java->GetStaticLongField(jvm, java.checked(java->GetStaticFieldID(jvm, "RESERVED_CLASS_ID_LIMIT", "J")));
  constexpr jlong kFirstEventId = 2;  // after metadata and checkpoints
  for (jlong id = limit - kIdsForBasicTypes; id >= kFirstEventId; id--) {
    const LocalFrame step(java);
    jobject key = java.call_static("java/lang/Long", "valueOf", "(J)Ljava/lang/Long;", id);
    if (!java.call<bool>(types, "containsKey", "(Ljava/lang/Object;)Z", key)) return id;
  }
  throw Error("this JDK has no id left for another event type of the VM");
}

jobject new_platform_type(Java java, jobject access, const VmEventType& declared) {
  jobject type = java.construct("jdk/jfr/internal/PlatformEventType", "(Ljava/lang/String;JZZ)V",
                                java.new_string(declared.name), unused_reserved_id(java), JNI_FALSE, JNI_TRUE);
  java.call<void>(type, "setAnnotations", "(Ljava/util/List;)V", annotations_of(java, declared));
  java.call_static<void>(kTypeLibraryClass, "addImplicitFields", "(Ljdk/jfr/internal/Type;ZZZZZ)V", type, JNI_FALSE,
                         declared.has_duration, declared.has_thread, declared.has_stack, JNI_FALSE);
  for (const VmEventType::Field& field : declared.fields) add_described_field(java, access, type, field);
  // Newer JDKs tell the first two from the fields, and have no such setters.
  jclass type_class = java->GetObjectClass(type);
  for (const auto& [setter, value] : {std::pair{"setHasDuration", declared.has_duration},
                                      {"setHasStackTrace", declared.has_stack},
                                      {"setHasPeriod", false}}) {
    if (jmethodID set = java.if_present(java->GetMethodID(type_class, setter, "(Z)V"))) {
      java.call<void>(type, set, value);
    }
  }
  return type;
}

// A list in older JDKs, and a map by name in newer ones.
void add_to_repository(Java java, jobject repository, const char* field, std::string_view name, jobject element) {
  const LocalFrame frame(java);
  if (jfieldID list = java.if_present(java->GetFieldID(java->GetObjectClass(repository), field, "Ljava/util/List;"))) {
    return add_to_list(java, java->GetObjectField(repository, list), element);
  }
  java.call(java.object_field(repository, field, "Ljava/util/Map;"), "put",
            "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;", java.new_string(name), element);
}

void apply_running_settings(Java java, jobject repository, jobject control, jlong now) {
  jobject manager = java.object_field(repository, "settingsManager", "Ljdk/jfr/internal/SettingsManager;");
  // Each takes as many of the arguments as it has.
  for (const char* rest : {"ZJ", "Z", ""}) {
    const std::string descriptor = fmt::format("(Ljdk/jfr/internal/EventControl;{})V", rest);
    jmethodID set =
        java.if_present(java->GetMethodID(java->GetObjectClass(manager), "setEventControl", descriptor.c_str()));
    if (set != nullptr) return java.call<void>(manager, set, control, JNI_TRUE, now);
  }
  throw Error("this JDK's SettingsManager is unknown to jfrnative");
}

}  // namespace

void add_vm_event_type(Java java, const VmEventType& type, Recorder& recorder) {
  const LocalFrame frame(java, 64);
  jobject repository = metadata_repository(java);
  const Synchronized lock(java, repository);
  jobject access =
      java.call_static("jdk/jfr/internal/PrivateAccess", "getInstance", "()Ljdk/jfr/internal/PrivateAccess;");
  jobject platform_type = new_platform_type(java, access, type);
  jobject event_type =
      java.call(access, "newEventType", "(Ljdk/jfr/internal/PlatformEventType;)Ljdk/jfr/EventType;", platform_type);
  jobject control =
      java.construct("jdk/jfr/internal/EventControl", "(Ljdk/jfr/internal/PlatformEventType;)V", platform_type);

  jobject types = java.construct("java/util/ArrayList", "()V");
  add_to_list(java, types, platform_type);
  java.call_static<void>(kTypeLibraryClass, "addTypes", "(Ljava/util/List;)V", types);
  add_to_repository(java, repository, "nativeEventTypes", type.name, event_type);
  add_to_repository(java, repository, "nativeControls", type.name, control);
  java.call<void>(repository, "setStaleMetadata", "()V");
  if (recorder.schema().is_stored()) request_metadata(java);
  if (recorder.output().is_recording()) apply_running_settings(java, repository, control, recorder.clock().now());
}

}  // namespace jfrnative::jdk
