#pragma once

#include <jvmti.h>

#include <memory>
#include <mutex>
#include <span>

#include "host/classes.h"
#include "hotspot/methods.h"

namespace jfrnative::host {

struct RawFrame {
  jmethodID method;
  int32_t bytecode_index;
  FrameType type;  // of a native method it does not matter
};

// Gives methods their constants and lines, and holds each until its class is unloaded. Thread-safe.
class JvmtiMethods {
 public:
  JvmtiMethods(jvmtiEnv* jvmti, Recorder& recorder, Classes& classes)
      : jvmti_(jvmti), recorder_(recorder), classes_(classes) {}

  // These need an IdScope. A method that has been unloaded meanwhile is left out, or has the key 0.
  void resolve(jdk::Java java, std::span<const RawFrame> raw, std::vector<Frame>& frames);
  Key key(jdk::Java java, jmethodID method);

  // On HotSpot, which can tell more than JVMTI does. `vm_methods` must outlive this.
  void look_inside(const hotspot::Methods& vm_methods) { vm_methods_ = &vm_methods; }
  void forget_lines() { lines_epoch_++; }
  uint64_t lines_epoch() const { return lines_epoch_.load(std::memory_order_relaxed); }
  void on_unloaded(const std::vector<Classes::Entry>& unloaded);

 private:
  // The epoch advances a little before a redefinition, and lines may be read in between. HotSpot's Method is replaced
  // at the very moment.
  using Version = std::pair<uint64_t, hotspot::Address>;
  struct Method {
    MethodInfo info;
    Classes::Entry owner;
    bool is_native = false;
    Version version;
    std::vector<jvmtiLineNumberEntry> lines;  // by location
  };

  Version version(jmethodID id) const { return {lines_epoch(), vm_methods_ ? hotspot::Methods::of(id) : 0}; }
  bool is_hidden(jmethodID id, const ClassInfo& owner) const;
  bool learn(jdk::Java java, jmethodID id);
  std::unique_ptr<Method> describe(jdk::Java java, jmethodID id);

  jvmtiEnv* jvmti_;
  Recorder& recorder_;
  Classes& classes_;
  std::atomic<uint64_t> lines_epoch_ = 1;
  std::atomic<const hotspot::Methods*> vm_methods_ = nullptr;

  std::mutex mutex_;
  HashMap<jmethodID, std::unique_ptr<Method>> methods_;
  // Frames that were resolved just before their class went may still point at these.
  std::vector<std::unique_ptr<Method>> last_unloaded_;
};

}  // namespace jfrnative::host
