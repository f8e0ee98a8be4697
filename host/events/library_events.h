#pragma once

#include "host/events/rebound_native.h"

namespace jfrnative::host {

// NativeLibraryLoad and NativeLibraryUnload, for the libraries that class loaders load.
class LibraryEvents {
 public:
  explicit LibraryEvents(const EventContext& context);

 private:
  static constexpr const char* kLibraries = "jdk/internal/loader/NativeLibraries";

  static jboolean JNICALL load(JNIEnv* env, jclass owner, jobject library, jstring name, jboolean is_built_in,
                               jboolean throws);
  static void JNICALL unload(JNIEnv* env, jclass owner, jstring name, jboolean is_built_in, jlong handle);

  const EventContext& context_;
  EventType& load_type_ = context_.type("jdk.NativeLibraryLoad");
  EventType& unload_type_ = context_.type("jdk.NativeLibraryUnload");
  ReboundNative load_{
      context_,
      {kLibraries, "load", "(Ljdk/internal/loader/NativeLibraries$NativeLibraryImpl;Ljava/lang/String;ZZ)Z",
       "Java_jdk_internal_loader_NativeLibraries_load"},
      load};
  ReboundNative unload_{
      context_,
      {kLibraries, "unload", "(Ljava/lang/String;ZJ)V", "Java_jdk_internal_loader_NativeLibraries_unload"},
      unload};
};

}  // namespace jfrnative::host
