#pragma once

#include "host/events/rebound_native.h"
#include "host/events/subscription.h"

namespace jfrnative::host {

// ClassLoad, ClassDefine and ClassUnload.
class ClassEvents {
 public:
  explicit ClassEvents(const EventContext& context);

  bool watches_unloading() const { return watches_unloading_; }
  // Needs an IdScope. No callback tells of unloading, so we look for classes that have gone.
  void find_unloaded(jdk::Java java);

 private:
  struct Request;
  // The class's constant is held, and keeps that of its loader.
  struct Loaded {
    Key type;
    Key loader;
  };

  static void JNICALL on_load(jvmtiEnv* jvmti, JNIEnv* env, jthread thread, jclass type) noexcept;
  static jclass JNICALL for_name(JNIEnv* env, jclass owner, jstring name, jboolean initialize, jobject loader,
                                 jclass caller);
  static jclass JNICALL define_class(JNIEnv* env, jclass owner, jobject loader, jstring name, jbyteArray bytes,
                                     jint offset, jint length, jobject domain, jstring source);
  template <typename... Args>
  jclass request(const ReboundNative& native, JNIEnv* env, jstring name, jobject loader, Args... args);
  jint stack_depth() const;
  void turn(jdk::Java java, bool on);
  void emit_load(jdk::Java java, jclass type, bool is_new);
  // False if it had been seen before.
  bool mark_seen(jclass type) const;
  jobject loader_of(jclass type) const;
  void watch_for_unloading(jdk::Java java, jclass type);
  template <typename Visit>
  void for_each_loaded_class(jdk::Java java, Visit visit) const;

  static thread_local const Request* request_;

  const EventContext& context_;
  EventType& load_type_ = context_.type("jdk.ClassLoad");
  EventType& define_type_ = context_.type("jdk.ClassDefine");
  EventType& unload_type_ = context_.type("jdk.ClassUnload");
  Subscription loads_;
  ReboundNative for_name_{
      context_,
      {"java/lang/Class", "forName0", "(Ljava/lang/String;ZLjava/lang/ClassLoader;Ljava/lang/Class;)Ljava/lang/Class;",
       "Java_java_lang_Class_forName0"},
      for_name};
  ReboundNative define_class_{context_,
                              {"java/lang/ClassLoader", "defineClass1",
                               "(Ljava/lang/ClassLoader;Ljava/lang/String;[BIILjava/security/ProtectionDomain;"
                               "Ljava/lang/String;)Ljava/lang/Class;",
                               "Java_java_lang_ClassLoader_defineClass1"},
                              define_class};
  std::atomic<bool> watches_unloading_ = false;
  jdk::WeakMap<Loaded> unloadable_;
};

}  // namespace jfrnative::host
