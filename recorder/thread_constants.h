#pragma once

#include "recorder/constants.h"
#include "recorder/encoder.h"

namespace jfrnative {

// Encodes the constants of Java threads, whose keys are their ids.
//
// Virtual threads without a name come by the million and differ in their id alone. So they get no constant each: one
// pattern stands for every key of the pool that is not defined, and is filled in as a chunk is written.
class ThreadConstants {
 public:
  struct Facts {
    Value os_name;
    int64_t os_id = 0;
    Value java_name;
    Key group = 0;
    bool is_virtual = false;
  };

  explicit ThreadConstants(const Schema& schema);

  void define(Constants& constants, Key key, const Facts& facts, Constants::Hold hold) const;
  // For good. Comes before the first event of such a thread.
  void define_unnamed(Constants& constants, Key group) const;

  // The group in the pattern, or 0 if there is no pattern.
  Key group_of_unnamed(const Constants& constants) const;
  void append_unnamed(Bytes& out, Key key, Key group) const;

 private:
  void append(Bytes& out, Key key, const Facts& facts) const;

  Encoder encoder_;
};

}  // namespace jfrnative
