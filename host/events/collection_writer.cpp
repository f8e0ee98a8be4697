#include "host/events/collection_writer.h"

#include <algorithm>

namespace jfrnative::host {
namespace {

using Size = std::optional<int64_t>;

Size size_sum(Size a, Size b) {
  return a && b ? Size(*a + *b) : std::nullopt;
}

// Without compressed class pointers there is no class space, and everything is data.
Size without_classes(Size all, Size classes) {
  return all ? Size(*all - classes.value_or(0)) : std::nullopt;
}

}  // namespace

void CollectionWriter::while_enabled(const std::function<void(jdk::Java, bool)>& turn) const {
  context_.while_enabled({collection_.name(), young_.name(), old_.name(), pause_.name(), heap_.name(),
                          metaspace_.name(), cpu_time_.name(), ages_.name()},
                         turn);
}

void CollectionWriter::write(const Collection& collection) {
  int64_t sum = 0;
  int64_t longest = 0;
  for (const Pause& pause : collection.pauses) {
    sum += pause.duration;
    longest = std::max(longest, pause.duration);
    commit(pause_, pause, {{"eventThread", collection.thread}, {"gcId", collection.id}, {"name", "GC Pause"}});
  }
  write_summaries(collection.id, "Before GC", collection.start, collection.before);
  write_summaries(collection.id, "After GC", collection.start + collection.duration, collection.after);
  const Pause end{collection.start + collection.duration};
  for (int age = 1; const int64_t bytes : collection.bytes_by_age) {
    commit(ages_, end, {{"gcId", collection.id}, {"age", age++}, {"size", bytes}});
  }
  if (const std::optional<CpuTime>& cpu = collection.cpu_time) {
    commit(cpu_time_, end,
           {{"gcId", collection.id}, {"userTime", cpu->user}, {"systemTime", cpu->system}, {"realTime", sum}});
  }
  const Pause whole{collection.start, collection.duration};
  commit(collection.is_young ? young_ : old_, whole,
         {{"gcId", collection.id}, {"tenuringThreshold", collection.tenuring_threshold}});
  commit(collection_, whole,
         {{"eventThread", collection.thread},
          {"gcId", collection.id},
          {"name", collection.name},
          {"cause", collection.cause},
          {"sumOfPauses", sum},
          {"longestPause", longest}});
}

void CollectionWriter::write_summaries(int64_t id, const char* when, int64_t time, const MemoryState& state) {
  const auto& [heap, start, all, classes] = state;
  if (heap.used) {
    commit(heap_, {time},
           {{"gcId", id},
            {"when", when},
            {"heapSpace.start", start},
            {"heapSpace.committedEnd", size_sum(start, heap.committed)},
            {"heapSpace.committedSize", heap.committed},
            {"heapSpace.reservedEnd", size_sum(start, heap.reserved)},
            {"heapSpace.reservedSize", heap.reserved},
            {"heapUsed", heap.used}});
  }
  if (!all.used) return;
  commit(metaspace_, {time},
         {{"gcId", id},
          {"when", when},
          {"metaspace.used", all.used},
          {"metaspace.committed", all.committed},
          {"metaspace.reserved", all.reserved},
          {"dataSpace.used", without_classes(all.used, classes.used)},
          {"dataSpace.committed", without_classes(all.committed, classes.committed)},
          {"dataSpace.reserved", without_classes(all.reserved, classes.reserved)},
          {"classSpace.used", classes.used},
          {"classSpace.committed", classes.committed},
          {"classSpace.reserved", classes.reserved}});
}

void CollectionWriter::commit(const EventType& type, const Pause& span, std::initializer_list<Field> fields) {
  if (!type.enabled() || span.duration < type.threshold_ticks()) return;
  const Type& layout = *type.layout();
  std::vector<std::string_view> names{"startTime", "duration"};
  std::vector<Value> values{span.start, span.duration};
  for (const auto& [name, value] : fields) {
    names.push_back(name);
    values.push_back(value);
    if (value.kind != Value::Kind::kText) continue;
    const auto slot = std::ranges::find(layout.slots, name, &Slot::name);
    if (slot != layout.slots.end() && slot->kind == Slot::Kind::kReference)
      values.back() = held_key(*slot->type, value.text());
  }
  context_.recorder().commit(Encoder(layout, names), values, MayWait::kNo);
}

Key CollectionWriter::held_key(const Type& pool, std::string_view text) {
  Key& key = keys_[&pool][std::string(text)];
  if (key == 0) key = context_.recorder().constants().intern_text(pool, text, Constants::Hold::kYes);
  return key;
}

}  // namespace jfrnative::host
