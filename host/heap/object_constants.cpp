#include "host/heap/object_constants.h"

#include <algorithm>

#include "classfile/class_file.h"

namespace jfrnative::host {
namespace {

// As in HotSpot, a long chain keeps its two ends, and a long description its start.
constexpr size_t kObjectsAtEachEnd = 100;
constexpr size_t kLongestDescription = 100;

struct RootNames {
  const char* system;
  const char* type;
};

RootNames names_of_root(uint8_t kind) {
  switch (kind) {
    case JVMTI_HEAP_REFERENCE_JNI_GLOBAL:
      return {"Global JNI Handles", "Global JNI Handle"};
    case JVMTI_HEAP_REFERENCE_SYSTEM_CLASS:
      return {"Class Loader Data", "<unknown>"};
    case JVMTI_HEAP_REFERENCE_STACK_LOCAL:
      return {"Threads", "Stack Variable"};
    case JVMTI_HEAP_REFERENCE_JNI_LOCAL:
      return {"Threads", "Local JNI Handle"};
    case JVMTI_HEAP_REFERENCE_THREAD:
      return {"Threads", "<unknown>"};
    default:
      return {"<unknown>", "<unknown>"};
  }
}

std::string short_description(std::string text) {
  constexpr std::string_view kEllipsis = "...";
  if (text.size() <= kLongestDescription) return text;
  size_t end = kLongestDescription - kEllipsis.size();
  while ((text[end] & 0xC0) == 0x80) end--;  // not within a character
  return text.replace(end, std::string::npos, kEllipsis);
}

}  // namespace

ObjectConstants::ObjectConstants(jdk::Java java, jvmtiEnv* jvmti, JavaHost& host, bool is_hotspot)
    : java_(java), jvmti_(jvmti), host_(host), constants_(host.recorder().constants()), is_hotspot_(is_hotspot) {
  class_class_ = java.find_class("java/lang/Class");
  thread_class_ = java.find_class("java/lang/Thread");
  group_class_ = java.find_class("java/lang/ThreadGroup");
}

const Type& ObjectConstants::pool(std::string_view name) const {
  const Type* type = host_.recorder().schema().find(fmt::format("jdk.types.{}", name));
  if (type == nullptr) throw Error("this JDK's metadata has no type {}", name);
  return *type;
}

void ObjectConstants::find_paths(std::span<const jweak> objects, int64_t deadline) {
  try {
    paths_ = std::make_unique<RootPaths>(java_, objects, host_.recorder().clock(), deadline);
    if (paths_->was_too_large()) {
      warn("the search for paths to GC roots stopped after {} objects, so some are missing", RootPaths::kMostObjects);
    }
    HashSet<uint64_t> wanted;
    for (size_t index = 0; index < objects.size(); index++) {
      const std::vector<Step>& chain = chains_.emplace_back(chain_to(paths_->tag_of(index)));
      for (const Step& step : chain) wanted.insert(step.tag);
      if (!chain.empty()) wanted.insert(paths_->link(chain.front().tag).from);
    }
    wanted.erase(0);
    objects_ = paths_->objects(java_, wanted);
  } catch (const Error& error) {
    warn("old objects are recorded without their paths to GC roots: {}", error.what());
    chains_.clear();
  }
}

std::vector<ObjectConstants::Step> ObjectConstants::chain_to(Tag tag) const {
  std::vector<Tag> tags;
  for (; paths_->link(tag).depth != 0; tag = paths_->link(tag).from) {
    tags.push_back(tag);
    if (paths_->link(tag).depth == 1) break;
  }
  std::ranges::reverse(tags);
  const size_t skipped = tags.size() - std::min(tags.size(), 2 * kObjectsAtEachEnd);
  std::vector<Step> chain;
  for (size_t index = 0; index < tags.size(); index++) {
    const Tag link_of = tags[index];
    const size_t gap = index == kObjectsAtEachEnd ? skipped : 0;
    index += gap;
    chain.push_back({tags[index], link_of, static_cast<int>(gap)});
  }
  return chain;
}

std::optional<ObjectConstants::Described> ObjectConstants::describe(size_t index, jweak weak) {
  const jdk::LocalFrame frame(java_);
  jobject object = java_->NewLocalRef(weak);
  if (object == nullptr) return std::nullopt;
  Described described;
  jboolean is_array = JNI_FALSE;
  jvmti_->IsArrayClass(java_->GetObjectClass(object), &is_array);
  if (is_array) described.array_elements = java_->GetArrayLength(static_cast<jarray>(object));
  const auto is_alive = [&](const Step& step) { return objects_.contains(step.tag); };
  if (index < chains_.size() && !chains_[index].empty() && std::ranges::all_of(chains_[index], is_alive)) {
    describe_chain(chains_[index], described);
  } else {
    described.object = object_key(object, 0);
  }
  return described;
}

void ObjectConstants::describe_chain(std::span<const Step> chain, Described& described) {
  described.root = root_key(paths_->link(chain.front().tag));
  jobject from = nullptr;
  bool is_shared = true;
  for (const Step& step : chain) {
    jobject object = objects_.at(step.tag);
    is_shared = is_shared && step.skipped == 0;
    if (const auto known = shared_keys_.find(step.tag); is_shared && known != shared_keys_.end()) {
      described.object = known->second;
    } else {
      described.object = object_key(object, from == nullptr ? 0 : reference_key(step, from, described.object));
      if (is_shared) shared_keys_[step.tag] = described.object;
    }
    from = object;
  }
}

Key ObjectConstants::object_key(jobject object, Key referrer) {
  const jdk::LocalFrame frame(java_);
  jclass type = java_->GetObjectClass(object);
  // HotSpot's local reference is the address of the object's address. Mission Control tells objects apart by it.
  const Value address = is_hotspot_ ? Value(*reinterpret_cast<volatile uintptr_t*>(object)) : Value();
  return constants_.add(pool("OldObject"), {{"address", address},
                                            {"type", host_.classes().class_key(java_, type)},
                                            {"description", description(object, type)},
                                            {"referrer", referrer}});
}

Key ObjectConstants::reference_key(const Step& step, jobject from, Key from_key) {
  const jdk::LocalFrame frame(java_);
  const RootPaths::Link& link = paths_->link(step.link_of);
  Key array = 0;
  Key field = 0;
  if (link.kind == JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT) {
    array = constants_.intern(pool("OldObjectArray"),
                              {{"size", java_->GetArrayLength(static_cast<jarray>(from))}, {"index", link.index}});
  } else if (link.kind == JVMTI_HEAP_REFERENCE_FIELD || link.kind == JVMTI_HEAP_REFERENCE_STATIC_FIELD) {
    jclass owner = link.kind == JVMTI_HEAP_REFERENCE_FIELD ? java_->GetObjectClass(from) : static_cast<jclass>(from);
    if (const FieldInfo* info = fields_of(owner).numbered(link.index)) {
      field = constants_.intern(pool("OldObjectField"), {{"name", info->name}, {"modifiers", info->modifiers}});
    }
  }
  return constants_.add(pool("Reference"),
                        {{"array", array}, {"field", field}, {"object", from_key}, {"skip", step.skipped}});
}

Key ObjectConstants::root_key(const RootPaths::Link& link) {
  std::optional<std::string> thread;
  if (const auto found = objects_.find(link.from); found != objects_.end()) {
    thread = description(found->second, thread_class_);
  }
  const RootNames names = names_of_root(link.kind);
  return constants_.intern(pool("OldObjectGcRoot"),
                           {{"description", thread}, {"system", names.system}, {"type", names.type}});
}

// It reads fields, since a method could be the program's.
std::optional<std::string> ObjectConstants::description(jobject object, jclass type) {
  const auto name = [&](jclass owner) {
    return java_.text(java_->GetObjectField(object, java_.field(owner, "name", "Ljava/lang/String;")));
  };
  if (java_->IsInstanceOf(object, thread_class_)) return short_description("Thread Name: " + name(thread_class_));
  if (java_->IsInstanceOf(object, group_class_)) return short_description("Thread Group: " + name(group_class_));
  if (java_->IsInstanceOf(object, class_class_)) {
    return short_description("Class Name: " + java_.text(java_.call(object, "getName", "()Ljava/lang/String;")));
  }
  const FieldInfo* size = fields_of(type).named("size");
  if (size == nullptr || size->descriptor != "I" || (size->modifiers & classfile::kStatic) != 0) return std::nullopt;
  return fmt::format("Size: {}", java_->GetIntField(object, size->id));
}

const ClassFields& ObjectConstants::fields_of(jclass type) {
  const Key key = host_.classes().class_key(java_, type);
  std::unique_ptr<ClassFields>& fields = fields_[key];
  if (!fields) fields = std::make_unique<ClassFields>(java_, jvmti_, type);
  return *fields;
}

}  // namespace jfrnative::host
