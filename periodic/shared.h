#pragma once

#include <memory>
#include <mutex>
#include <utility>

// State that threads share. No lock is held while a value is made, since that may run Java.
namespace jfrnative::periodic {

// What was seen the last time.
template <typename T>
class Last {
 public:
  explicit Last(T first = {}) : value_(std::move(first)) {}

  T get() const {
    const std::lock_guard lock(mutex_);
    return value_;
  }
  T exchange(T value) {
    const std::lock_guard lock(mutex_);
    return std::exchange(value_, std::move(value));
  }

 private:
  mutable std::mutex mutex_;
  T value_;
};

// Made when it is first needed. Threads that race each make one, and all get the first.
template <typename T>
class Kept {
 public:
  template <typename Make>
  const T& get(Make make) {
    if (const std::lock_guard lock(mutex_); value_) return *value_;
    auto made = std::unique_ptr<T>(new T(make()));
    const std::lock_guard lock(mutex_);
    if (!value_) value_.swap(made);
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::unique_ptr<T> value_;
};

}  // namespace jfrnative::periodic
