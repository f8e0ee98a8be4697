#include "host/heap/root_paths.h"

#include <algorithm>

#include "host/heap/class_fields.h"
#include "host/jvmti_calls.h"

namespace jfrnative::host {

RootPaths::RootPaths(jdk::Java java, std::span<const jweak> objects, const Clock& clock, int64_t deadline)
    : tags_(java.vm()), clock_(clock), deadline_(deadline) {
  {
    // These references must be gone before the walk, or they would be its roots.
    const jdk::LocalFrame frame(java);
    tag_classes(java);
    for (jthread thread : all_threads(java, tags_.jvmti())) tag(thread);
    for (jweak weak : objects) {
      jobject object = java->NewLocalRef(weak);
      targets_.push_back(object == nullptr ? 0 : tag(object));
      java->DeleteLocalRef(object);
    }
  }
  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_reference_callback = [](jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info,
                                         jlong class_tag, jlong from_class_tag, jlong /*size*/, jlong* tag,
                                         jlong* from_tag, jint /*length*/, void* self) -> jint {
    try {
      return static_cast<RootPaths*>(self)->visit(kind, info, class_tag, from_class_tag, *tag, from_tag);
    } catch (const std::bad_alloc&) {
      return JVMTI_VISIT_ABORT;
    }
  };
  check_jvmti(tags_.jvmti(), tags_.jvmti()->FollowReferences(0, nullptr, nullptr, &callbacks, this), "walk the heap");
}

RootPaths::Tag RootPaths::tag(jobject object) {
  jlong known = 0;
  tags_.jvmti()->GetTag(object, &known);
  if (known != 0) return static_cast<Tag>(known);
  tags_.jvmti()->SetTag(object, std::ssize(links_));
  links_.emplace_back();
  return static_cast<Tag>(links_.size() - 1);
}

void RootPaths::tag_classes(jdk::Java java) {
  jvmtiEnv* jvmti = tags_.jvmti();
  jclass reference = java.find_class("java/lang/ref/Reference");
  for (jclass type : loaded_classes(java, jvmti)) {
    const Tag class_tag = tag(type);
    classes_.resize(links_.size());
    ClassFacts& known = classes_[class_tag];
    JvmtiMemory<char> signature(jvmti);
    jvmti->GetClassSignature(type, signature.out(), nullptr);
    known.has_no_references = signature.text().size() == std::string_view("[B").size();
    if (!java->IsAssignableFrom(type, reference)) continue;
    const ClassFields fields(java, jvmti, type);
    const auto number = [&](std::string_view name) {
      const FieldInfo* field = fields.named(name);
      return field == nullptr ? -1 : fields.number_of(*field);
    };
    known.weak_fields = {number("referent"), number("discovered")};
  }
}

RootPaths::ClassFacts RootPaths::facts(jlong class_tag) const {
  return class_tag < std::ssize(classes_) ? classes_[class_tag] : ClassFacts();
}

jint RootPaths::visit(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo* info, jlong class_tag,
                      jlong from_class_tag, jlong& tag, const jlong* from_tag) {
  constexpr uint64_t kVisitsPerLookAtClock = 4096;
  if (was_too_large() || (++visits_ % kVisitsPerLookAtClock == 0 && clock_.now() > deadline_)) return JVMTI_VISIT_ABORT;
  if (tag == 0 && facts(class_tag).has_no_references) return 0;

  Link link{.depth = 1, .kind = static_cast<uint8_t>(kind)};
  if (from_tag != nullptr) {
    link.from = static_cast<Tag>(*from_tag);
    if (links_[link.from].depth == 0) return 0;
    link.depth = links_[link.from].depth + 1;
  }
  if (kind == JVMTI_HEAP_REFERENCE_STACK_LOCAL) link.from = static_cast<Tag>(info->stack_local.thread_tag);
  if (kind == JVMTI_HEAP_REFERENCE_JNI_LOCAL) link.from = static_cast<Tag>(info->jni_local.thread_tag);
  if (kind == JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT) link.index = info->array.index;
  if (kind == JVMTI_HEAP_REFERENCE_FIELD || kind == JVMTI_HEAP_REFERENCE_STATIC_FIELD) link.index = info->field.index;
  if (kind == JVMTI_HEAP_REFERENCE_FIELD && std::ranges::count(facts(from_class_tag).weak_fields, link.index) > 0) {
    return 0;
  }

  if (tag == 0) {
    links_.emplace_back();
    tag = std::ssize(links_) - 1;
  }
  // The VM goes depth first, so a shorter way may turn up later. Depths only fall, so the links never form a cycle.
  Link& known = links_[tag];
  if (known.depth == 0 || link.depth < known.depth) known = link;
  return JVMTI_VISIT_OBJECTS;
}

HashMap<uint64_t, jobject> RootPaths::objects(jdk::Java java, const HashSet<uint64_t>& tags) const {
  jvmtiEnv* jvmti = tags_.jvmti();
  // The VM compares each tagged object with each tag that is asked for, so the others lose theirs first.
  jvmtiHeapCallbacks callbacks{};
  callbacks.heap_iteration_callback = [](jlong, jlong, jlong* tag, jint, void* wanted) -> jint {
    if (!static_cast<const HashSet<uint64_t>*>(wanted)->contains(*tag)) *tag = 0;
    return 0;
  };
  jvmti->IterateThroughHeap(JVMTI_HEAP_FILTER_UNTAGGED, nullptr, &callbacks, &tags);

  const std::vector<jlong> asked(tags.begin(), tags.end());
  HashMap<uint64_t, jobject> found;
  if (asked.empty()) return found;
  jint count = 0;
  JvmtiMemory<jobject> references(jvmti);
  JvmtiMemory<jlong> their_tags(jvmti);
  check_jvmti(jvmti,
              jvmti->GetObjectsWithTags(static_cast<jint>(asked.size()), asked.data(), &count, references.out(),
                                        their_tags.out()),
              "find the objects of a reference chain");
  java.checked(java->EnsureLocalCapacity(1));
  for (jint index = 0; index < count; index++) found[their_tags.get()[index]] = references.get()[index];
  return found;
}

}  // namespace jfrnative::host
