#include "recorder/constants.h"

#include <algorithm>

#include "recorder/encoder.h"
#include "recorder/references.h"
#include "repository/journal_format.h"
#include "support/error.h"

namespace jfrnative {

size_t Constants::footprint_of(const Entry& entry) {
  constexpr size_t kTablesAndAllocator = 80;
  return sizeof entry + kTablesAndAllocator + entry.size;
}

Constants::Entry* Constants::make_entry(Arena& arena, const Entry& head, ByteView content) {
  auto* entry = new (arena.allocate(sizeof head + content.size(), alignof(Entry))) Entry(head);
  entry->size = content.size();
  std::ranges::copy(content, reinterpret_cast<uint8_t*>(entry + 1));
  return entry;
}

Constants::Entry* Constants::find(const Type& pool, Key key) const {
  const auto entry = entries_.find(constant_id(pool, key));
  return entry == entries_.end() ? nullptr : entry->second;
}

Key Constants::touch(Entry& entry, Hold hold) {
  entry.generation = generation();
  if (hold == Hold::kYes) entry.holds++;
  return entry.key;
}

Constants::Entry& Constants::put(const Type& pool, Key key, ByteView encoded) {
  Entry* entry = find(pool, key);
  if (entry && std::ranges::equal(entry->content(), encoded)) return *entry;
  if (!entry && pool.is_enumeration) enumerations_[pool.id].push_back(key);
  if (entry) by_content_.erase(entry->content_hash);
  entry = make_entry(*arena_, {.pool = &pool, .key = key, .holds = entry ? entry->holds : 0}, encoded);
  entries_[constant_id(pool, key)] = entry;
  if (&pool != &schema_.core().stack_trace) growth_ += footprint_of(*entry);
  mirror(pool.id, key, encoded);
  return *entry;
}

Key Constants::intern(const Type& pool, ByteView encoded, Hold hold) {
  const uint64_t hash = (hash_bytes(encoded) + Hash()(pool.id)) | 1;
  const std::lock_guard lock(mutex_);
  const auto known = by_content_.find(hash);
  if (known != by_content_.end() && known->second->pool == &pool &&
      std::ranges::equal(known->second->content(), encoded)) {
    return touch(*known->second, hold);
  }
  Entry& entry = put(pool, ++next_keys_[pool.id], encoded);
  if (by_content_.try_emplace(hash, &entry).second) entry.content_hash = hash;
  return touch(entry, hold);
}

Key Constants::intern(const Type& pool, std::initializer_list<Field> fields, Hold hold) {
  return intern(pool, encode(pool, fields), hold);
}

Key Constants::intern_text(const Type& pool, std::string_view text, Hold hold) {
  Bytes encoded(1 + kMaxVarintSize + text.size());
  encoded.resize(put_utf8(encoded.data(), text) - encoded.data());
  return intern(pool, encoded, hold);
}

Key Constants::add(const Type& pool, std::initializer_list<Field> fields, Hold hold) {
  const Bytes encoded = encode(pool, fields);
  const std::lock_guard lock(mutex_);
  return touch(put(pool, ++next_keys_[pool.id], encoded), hold);
}

void Constants::define(const Type& pool, Key key, ByteView encoded, Hold hold) {
  const std::lock_guard lock(mutex_);
  touch(put(pool, key, encoded), hold);
}

void Constants::define(const Type& pool, Key key, std::initializer_list<Field> fields, Hold hold) {
  define(pool, key, encode(pool, fields), hold);
}

bool Constants::use(const Type& pool, Key key, Hold hold) {
  const std::lock_guard lock(mutex_);
  Entry* entry = find(pool, key);
  if (entry != nullptr) touch(*entry, hold);
  return entry != nullptr;
}

void Constants::release(const Type& pool, Key key) {
  const std::lock_guard lock(mutex_);
  Entry* entry = find(pool, key);
  if (entry == nullptr || entry->holds == 0) return;
  entry->holds--;
  touch(*entry, Hold::kNo);
}

void Constants::resolve(const Type& type, std::span<const Field> fields, std::vector<std::string_view>& names,
                        std::vector<Value>& values) {
  for (const Field& field : fields) {
    names.push_back(field.name);
    values.push_back(field.value);
    if (field.value.kind != Value::Kind::kText) continue;
    const auto slot = std::ranges::find(type.slots, field.name, &Slot::name);
    if (slot == type.slots.end() || slot->kind != Slot::Kind::kReference) continue;
    if (slot->type->is_enumeration || slot->type == &schema_.core().symbol) {
      values.back() = intern_text(*slot->type, field.value.text());
    }
  }
}

Bytes Constants::encode(const Type& type, std::initializer_list<Field> fields) {
  std::vector<std::string_view> names;
  std::vector<Value> values;
  names.reserve(fields.size());
  values.reserve(fields.size());
  resolve(type, fields, names, values);
  Bytes encoded;
  Encoder(type, names).append(encoded, values);
  return encoded;
}

bool Constants::copy(const Type& pool, Key key, Bytes& out) const {
  const std::lock_guard lock(mutex_);
  const Entry* entry = find(pool, key);
  if (entry != nullptr) append_bytes(out, entry->content());
  return entry != nullptr;
}

size_t Constants::footprint(const Type& pool, Key key) const {
  const std::lock_guard lock(mutex_);
  const Entry* entry = find(pool, key);
  return entry == nullptr ? 0 : footprint_of(*entry);
}

std::vector<Key> Constants::enumeration_keys(const Type& pool) const {
  const std::lock_guard lock(mutex_);
  const auto keys = enumerations_.find(pool.id);
  return keys == enumerations_.end() ? std::vector<Key>() : keys->second;
}

void Constants::mirror_to(std::string directory) {
  const std::lock_guard lock(mutex_);
  mirror_directory_ = std::move(directory);
  rewrite_mirror();
}

std::optional<Error> Constants::take_failure() {
  const std::lock_guard lock(mutex_);
  return std::exchange(failure_, {});
}

void Constants::mirror_metadata(uint64_t key, ByteView descriptor) {
  const std::lock_guard lock(mutex_);
  growth_ += descriptor.size();
  mirror(journal::kMetadataPool, key, descriptor);
}

void Constants::mirror(uint64_t pool, Key key, ByteView encoded) {
  try {
    if (mirror_) mirror_->append(static_cast<uint32_t>(pool), key, encoded);
  } catch (const Error& error) {
    stop_mirror(error);
  }
}

void Constants::rewrite_mirror() {
  mirror_.reset();
  if (mirror_directory_.empty()) return;
  try {
    JournalLog& log = mirror_.emplace(mirror_directory_);
    for (const auto& [key, descriptor] : schema_.descriptors()) log.append(journal::kMetadataPool, key, *descriptor);
    for (const auto& [id, entry] : entries_) {
      log.append(static_cast<uint32_t>(entry->pool->id), entry->key, entry->content());
    }
    log.install();
  } catch (const Error& error) {
    stop_mirror(error);
  }
}

void Constants::stop_mirror(const Error& cause) {
  mirror_.reset();
  failure_ = cause;
}

void Constants::begin_generation() {
  const std::lock_guard lock(mutex_);
  generation_++;
}

void Constants::collect(const HashSet<uint64_t>& roots, const Type* kept_pool) {
  // These change places with the old ones, which are then freed after the lock is released.
  auto arena = std::make_unique<Arena>();
  Entries entries;
  EntriesByContent by_content;
  const std::lock_guard lock(mutex_);
  std::vector<Entry*, PageAllocator<Entry*>> reached;
  const auto reach = [&](Entry* entry) {
    if (entry != nullptr && !std::exchange(entry->reached, true)) reached.push_back(entry);
  };
  for (const auto& [id, entry] : entries_) {
    if (entry->holds > 0 || entry->generation == generation() || entry->pool == kept_pool ||
        entry->pool->is_enumeration || roots.contains(id)) {
      reach(entry);
    }
  }
  auto visit = [&](const Type& pool, Key key) { reach(find(pool, key)); };
  // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile
  for (size_t next = 0; next < reached.size(); next++) {
    Reader in(reached[next]->content());
    visit_references(*reached[next]->pool, in, visit);
  }

  entries.reserve(reached.size());
  size_t footprint = 0;
  // What a burst defined while this sweep waited counts as growth, so that one more sweep follows the burst's end.
  size_t young = 0;
  for (Entry* old : reached) old->reached = false;
  for (const Entry* old : reached) {
    Entry& entry = *make_entry(*arena, *old, old->content());
    const bool is_young = entry.holds == 0 && entry.generation == generation() && entry.pool != kept_pool;
    (is_young ? young : footprint) += footprint_of(entry);
    if (entry.content_hash != 0) by_content[entry.content_hash] = &entry;
    entries[constant_id(*entry.pool, entry.key)] = &entry;
  }
  arena_.swap(arena);
  entries_.swap(entries);
  by_content_.swap(by_content);
  footprint_ = footprint;
  growth_ = young;
  rewrite_mirror();
}

}  // namespace jfrnative
