#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jdk/java.h"

namespace jfrnative::periodic {

// The figures of java.lang.management. Thread-safe.
class Management {
 public:
  // A figure, by the two ways to get it.
  struct Counter {
    const char* bean;  // "Thread" stands for ThreadMXBean
    const char* getter;
    std::string_view descriptor;  // "()I", "()J", or "(J)J" for a figure of one thread
    const char* native;           // behind the getter, in sun.management
  };

  // Null if the VM has no management. On HotSpot it calls the natives behind the beans, since finding the beans loads
  // hundreds of classes.
  static std::unique_ptr<const Management> open(jdk::Java java, bool is_hotspot);
  virtual ~Management() = default;

  // Nothing if the VM does not measure it, or the thread has ended.
  std::optional<int64_t> read(jdk::Java java, const Counter& counter, jlong thread_id = 0) const {
    const int64_t figure = read_or_negative(java, counter, thread_id);
    return figure >= 0 ? std::optional(figure) : std::nullopt;
  }
  // A MemoryUsage, and an array of MemoryPoolMXBean.
  virtual jobject heap_usage(jdk::Java java) const = 0;
  virtual jobject memory_pools(jdk::Java java) const = 0;
  // The commands of jcmd.
  virtual bool has_commands() const = 0;
  virtual std::string run_command(jdk::Java java, std::string_view command) const = 0;

 private:
  virtual int64_t read_or_negative(jdk::Java java, const Counter& counter, jlong thread_id) const = 0;
};

namespace counters {
using Counter = Management::Counter;
constexpr Counter kStartTime{"Runtime", "getStartTime", "()J", "VMManagementImpl_getStartupTime"};
constexpr Counter kLiveThreads{"Thread", "getThreadCount", "()I", "VMManagementImpl_getLiveThreadCount"};
constexpr Counter kDaemonThreads{"Thread", "getDaemonThreadCount", "()I", "VMManagementImpl_getDaemonThreadCount"};
constexpr Counter kPeakThreads{"Thread", "getPeakThreadCount", "()I", "VMManagementImpl_getPeakThreadCount"};
constexpr Counter kStartedThreads{"Thread", "getTotalStartedThreadCount", "()J",
                                  "VMManagementImpl_getTotalThreadCount"};
constexpr Counter kLoadedClasses{"ClassLoading", "getTotalLoadedClassCount", "()J",
                                 "VMManagementImpl_getTotalClassCount"};
constexpr Counter kUnloadedClasses{"ClassLoading", "getUnloadedClassCount", "()J",
                                   "VMManagementImpl_getUnloadedClassCount"};
constexpr Counter kCpuNanos{"Thread", "getThreadCpuTime", "(J)J", "ThreadImpl_getThreadTotalCpuTime0"};
constexpr Counter kUserNanos{"Thread", "getThreadUserTime", "(J)J", "ThreadImpl_getThreadUserCpuTime0"};
constexpr Counter kAllocatedBytes{"Thread", "getThreadAllocatedBytes", "(J)J", "ThreadImpl_getThreadAllocatedMemory0"};
}  // namespace counters

}  // namespace jfrnative::periodic
