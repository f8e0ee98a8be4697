#include "recorder/thread_constants.h"

#include <array>

#include "recorder/references.h"

namespace jfrnative {
namespace {

constexpr Key kUnnamedPattern = (Key{1} << 48) - 1;  // journals hold it: see docs/journal.md
constexpr std::array<std::string_view, 6> kThreadFields{"osName",       "osThreadId", "javaName",
                                                        "javaThreadId", "group",      "virtual"};

ThreadConstants::Facts unnamed_in(Key group) {
  return {.java_name = "", .group = group, .is_virtual = true};
}

}  // namespace

ThreadConstants::ThreadConstants(const Schema& schema) : encoder_(schema.core().thread, kThreadFields) {}

void ThreadConstants::append(Bytes& out, Key key, const Facts& facts) const {
  encoder_.append(out, std::array<Value, kThreadFields.size()>{facts.os_name, facts.os_id, facts.java_name, key,
                                                               facts.group, facts.is_virtual});
}

void ThreadConstants::define(Constants& constants, Key key, const Facts& facts, Constants::Hold hold) const {
  Bytes encoded;
  append(encoded, key, facts);
  constants.define(encoder_.type(), key, encoded, hold);
}

void ThreadConstants::define_unnamed(Constants& constants, Key group) const {
  define(constants, kUnnamedPattern, unnamed_in(group), Constants::Hold::kYes);
}

Key ThreadConstants::group_of_unnamed(const Constants& constants) const {
  Bytes pattern;
  if (!constants.copy(encoder_.type(), kUnnamedPattern, pattern)) return 0;
  Key group = 0;
  Reader in(pattern);
  auto note_only_reference = [&](const Type& /*pool*/, Key key) { group = key; };
  visit_references(encoder_.type(), in, note_only_reference);
  return group;
}

void ThreadConstants::append_unnamed(Bytes& out, Key key, Key group) const {
  append(out, key, unnamed_in(group));
}

}  // namespace jfrnative
