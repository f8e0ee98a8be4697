#include "recorder/schema.h"

#include <algorithm>

#include "recorder/type_builder.h"
#include "repository/journal_format.h"
#include "support/error.h"

namespace jfrnative {
namespace {

// A stray's own annotation and setting types are not known to us, and readers reject a reference to an unknown type.
void drop_unknown_references(Descriptor::Element& element, const HashSet<uint64_t>& known) {
  std::erase_if(element.children, [&](const Descriptor::Element& child) {
    return child.name != "field" && !known.contains(child.number("class"));
  });
  for (Descriptor::Element& child : element.children) drop_unknown_references(child, known);
}

// No record has such a type, nor refers to one.
bool describes_other_types(const Descriptor::Element& type) {
  const std::string_view super_type = type.attribute("superType");
  return super_type == "java.lang.annotation.Annotation" || super_type == "jdk.jfr.SettingControl";
}

}  // namespace

void Schema::learn(std::vector<Descriptor::Element>& elements) {
  NewTypes fresh = build_types(elements, types_);
  for (auto& element : fresh.array_elements) array_elements_.push_back(std::move(element));
  for (auto& type : fresh.declared) {
    // The VM's types have the low ids, and a program may give its own event the name of one.
    const auto named = by_name_.find(std::string_view(type->name));
    if (named != by_name_.end() && type->id < named->second->id) by_name_.erase(named);  // its key is the other's name
    by_name_.try_emplace(type->name, type.get());
    const uint64_t id = type->id;
    types_[id] = std::move(type);
  }
}

void Schema::find_core_types() {
  const auto required = [&](std::string_view name) -> const Type& {
    const auto type = by_name_.find(name);
    if (type == by_name_.end()) throw Error("the metadata lacks the type {}", name);
    return *type->second;
  };
  const auto chunk_header = by_name_.find(std::string_view("jdk.types.ChunkHeader"));
  core_types_ = std::make_unique<CoreTypes>(
      CoreTypes{required("java.lang.String"), required("jdk.types.Symbol"), required("java.lang.Thread"),
                required("jdk.types.ThreadGroup"), required("java.lang.Class"), required("jdk.types.ClassLoader"),
                required("jdk.types.Package"), required("jdk.types.Module"), required("jdk.types.Method"),
                required("jdk.types.StackTrace"), required("jdk.types.StackFrame"), required("jdk.types.FrameType"),
                chunk_header == by_name_.end() ? nullptr : chunk_header->second});
}

void Schema::store(ByteView descriptor) {
  Descriptor parsed(descriptor);
  HashSet<uint64_t> ids;
  for (const Descriptor::Element& type : parsed.types()) ids.insert(type.number("id"));

  const std::lock_guard lock(mutex_);
  learn(parsed.types());
  if (!core_types_) find_core_types();
  if (std::ranges::any_of(stored_ids_, [&](uint64_t id) { return !ids.contains(id); })) {
    Descriptor previous(*stored_.descriptor);
    for (const Descriptor::Element& type : previous.types()) {
      const uint64_t id = type.number("id");
      if (ids.contains(id)) continue;
      strays_[id] = std::make_shared<Bytes>(Descriptor::encode_type(type));
      if (describes_other_types(type)) released_.insert(id);
    }
  }
  for (const uint64_t id : ids) strays_.erase(id);
  stored_ids_ = std::move(ids);
  stored_ = {++last_metadata_id_, std::make_shared<Bytes>(descriptor.begin(), descriptor.end())};
  extended_by_.clear();
  core_.store(core_types_.get(), std::memory_order_release);
}

void Schema::add_stray(ByteView descriptor_of_one_type) {
  Descriptor parsed(descriptor_of_one_type);
  if (parsed.types().size() != 1) throw Error("the metadata is damaged: one type was expected");
  const uint64_t id = parsed.types().front().number("id");
  const std::lock_guard lock(mutex_);
  learn(parsed.types());
  if (!stored_ids_.contains(id)) {
    strays_[id] = std::make_shared<Bytes>(descriptor_of_one_type.begin(), descriptor_of_one_type.end());
  }
}

void Schema::release(uint64_t id) {
  const std::lock_guard lock(mutex_);
  if (types_.contains(id)) released_.insert(id);
}

HashSet<uint64_t> Schema::released_types() const {
  const std::lock_guard lock(mutex_);
  HashSet<uint64_t> ids;
  for (const uint64_t id : released_) {
    if (!stored_ids_.contains(id)) ids.insert(id);
  }
  return ids;
}

void Schema::forget(const HashSet<uint64_t>& ids) {
  const std::lock_guard lock(mutex_);
  for (const uint64_t id : ids) {
    if (stored_ids_.contains(id) || released_.erase(id) == 0 || found_by_name_.contains(id)) continue;
    const auto named = by_name_.find(std::string_view(types_.at(id)->name));
    if (named != by_name_.end() && named->second->id == id) by_name_.erase(named);
    strays_.erase(id);
    types_.erase(id);
  }
}

const CoreTypes& Schema::core() const {
  if (const CoreTypes* core = core_.load(std::memory_order_acquire)) return *core;
  throw Error("jdk.jfr has not stored its metadata yet");
}

const Type* Schema::find(uint64_t id) const {
  const std::lock_guard lock(mutex_);
  const auto type = types_.find(id);
  return type == types_.end() ? nullptr : type->second.get();
}

const Type* Schema::find(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto type = by_name_.find(name);
  if (type == by_name_.end()) return nullptr;
  found_by_name_.insert(type->second->id);
  return type->second;
}

Bytes Schema::with_strays(std::span<const uint64_t> strays) const {
  Descriptor whole(*stored_.descriptor);
  std::vector<Descriptor> parts;
  parts.reserve(strays.size());
  for (const uint64_t id : strays) {
    Descriptor::Element& type = parts.emplace_back(*strays_.at(id)).types().front();
    drop_unknown_references(type, stored_ids_);
    whole.types().push_back(type);
  }
  return whole.encode();
}

Schema::Metadata Schema::metadata_for(std::span<const uint64_t> event_types) {
  const std::lock_guard lock(mutex_);
  std::vector<uint64_t> strays;
  std::ranges::copy_if(event_types, std::back_inserter(strays), [&](uint64_t id) { return strays_.contains(id); });
  if (strays.empty()) return stored_;
  if (strays != extended_by_) {
    extended_ = {++last_metadata_id_, std::make_shared<Bytes>(with_strays(strays))};
    extended_by_ = std::move(strays);
  }
  return extended_;
}

std::vector<std::pair<uint64_t, std::shared_ptr<const Bytes>>> Schema::descriptors() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::pair<uint64_t, std::shared_ptr<const Bytes>>> all;
  if (stored_.descriptor) all.emplace_back(journal::kWholeMetadata, stored_.descriptor);
  all.append_range(strays_);
  return all;
}

}  // namespace jfrnative
