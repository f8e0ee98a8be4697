#pragma once

#include <dlfcn.h>
#include <jni.h>

#include <string>
#include <vector>

#include "support/error.h"

namespace jfrnative {

// A JVM in this process, which can have only one.
struct EmbeddedVm {
  EmbeddedVm(const std::string& library, std::vector<std::string> words) {
    void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_GLOBAL);
    if (handle == nullptr) throw Error("{}", dlerror());
    std::vector<JavaVMOption> options;
    options.reserve(words.size());
    for (std::string& word : words) options.push_back({word.data()});
    JavaVMInitArgs arguments{JNI_VERSION_10, static_cast<jint>(options.size()), options.data()};
    const auto create = reinterpret_cast<decltype(&JNI_CreateJavaVM)>(dlsym(handle, "JNI_CreateJavaVM"));
    if (create(&vm, reinterpret_cast<void**>(&env), &arguments) != JNI_OK) throw Error("cannot start {}", library);
  }

  JavaVM* vm = nullptr;
  JNIEnv* env = nullptr;
};

}  // namespace jfrnative
