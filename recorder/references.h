#pragma once

#include "recorder/type.h"
#include "repository/encoding.h"

// Finds the constants that encoded records refer to. `visit` is called with a pool and a key, which may be 0.
namespace jfrnative {

// It takes and returns a copy, which lets the caller's reader stay in registers.
template <typename Visit>
Reader visit_array_references(const Type& element, Reader in, Visit& visit);

template <typename Visit>
[[gnu::always_inline]] inline void visit_slot_references(const Slot* slot, size_t count, Reader& in, Visit& visit) {
  for (const Slot* end = slot + count; slot != end; slot++) {
    if (slot->kind == Slot::Kind::kReference) {
      visit(*slot->type, in.varint());
    } else if (slot->is_integer()) {
      in.skip_varints(1 + slot->integers_next);
      slot += slot->integers_next;
    } else if (slot->kind == Slot::Kind::kString) {
      const auto encoding = static_cast<StringEncoding>(in.byte());
      if (encoding == StringEncoding::kPooled) {
        visit(*slot->type, in.varint());
      } else if (encoding == StringEncoding::kChars) {
        in.skip_varints(in.varint());
      } else if (encoding > StringEncoding::kEmpty) {
        in.take(in.varint());
      }
    } else if (slot->kind == Slot::Kind::kArray) {
      in = visit_array_references(*slot->type, in, visit);
    } else {
      in.take(slot->kind == Slot::Kind::kByte ? 1 : slot->kind == Slot::Kind::kFloat ? 4 : 8);
    }
  }
}

template <typename Visit>
Reader visit_array_references(const Type& element, Reader in, Visit& visit) {
  for (uint64_t left = in.varint(); left > 0 && !in.failed() && !element.slots.empty(); left--) {
    visit_slot_references(element.slots.data(), element.slots.size(), in, visit);
  }
  return in;
}

// `in` stands at the record's first field, and is left anywhere within the record.
template <typename Visit>
[[gnu::always_inline]] inline void visit_references(const Type& type, Reader& in, Visit& visit) {
  visit_slot_references(type.slots.data(), type.referring_slots, in, visit);
}

// Goes through whole events, and returns the size of those before the first that is cut short or has no size.
// `type_of` maps a type id to its Type, or to null to pass the event over. `count`, if given, grows by their number.
template <typename TypeOf, typename Visit>
size_t visit_event_references(ByteView events, TypeOf&& type_of, Visit&& visit, uint64_t* count = nullptr) {
  uint64_t last_id = UINT64_MAX;
  const Type* type = nullptr;
  size_t done = 0;
  while (done < events.size()) {
    Reader in(events.subspan(done));
    const uint64_t size = in.varint();
    const uint64_t id = in.varint();
    if (size < 2 || size > events.size() - done) break;
    if (id != last_id) type = type_of(last_id = id);
    if (type != nullptr) visit_references(*type, in, visit);
    done += size;
    if (count != nullptr) ++*count;
  }
  return done;
}

// A Java thread that stalls between its last check and its commit has one whole event past the committed ones. The
// owner may be writing there, and then the copy is nonsense, which only keeps some constants for longer.
template <typename TypeOf, typename Visit>
__attribute__((no_sanitize("thread"))) void visit_uncommitted_references(const volatile uint8_t* start,
                                                                         const uint8_t* end, TypeOf&& type_of,
                                                                         Visit&& visit) {
  Bytes copy;
  for (size_t size = 4; copy.size() < size && start != end;) {
    const uint8_t byte = *start++;
    copy.push_back(byte);
    if (copy.size() == 4) size = Reader(copy).varint();
  }
  visit_event_references(copy, type_of, visit);
}

}  // namespace jfrnative
