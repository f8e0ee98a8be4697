#include "recorder/type_builder.h"

#include <algorithm>
#include <array>

#include "support/error.h"

namespace jfrnative {
namespace {

constexpr int kDeepestStruct = 8;
constexpr size_t kMostSlots = 1 << 16;  // a class cannot have more fields

constexpr std::array<std::pair<std::string_view, Slot::Kind>, 9> kPrimitives{{
    {"boolean", Slot::Kind::kByte},
    {"byte", Slot::Kind::kByte},
    {"char", Slot::Kind::kShort},
    {"short", Slot::Kind::kShort},
    {"int", Slot::Kind::kInt},
    {"long", Slot::Kind::kLong},
    {"float", Slot::Kind::kFloat},
    {"double", Slot::Kind::kDouble},
    {"java.lang.String", Slot::Kind::kString},
}};

class TypeBuilder {
 public:
  TypeBuilder(const std::vector<Descriptor::Element>& elements, const HashMap<uint64_t, std::unique_ptr<Type>>& known)
      : known_(known) {
    for (const Descriptor::Element& element : elements) {
      const uint64_t id = element.number("id");
      if (known.contains(id) || fresh_.contains(id)) continue;
      result_.declared.push_back(std::make_unique<Type>(Type{id, std::string(element.attribute("name"))}));
      fresh_[id] = {result_.declared.back().get(), &element};
    }
  }

  NewTypes build() && {
    for (const auto& type : result_.declared) laid_out(type->id, 0);
    return std::move(result_);
  }

 private:
  struct Fresh {
    Type* type;
    const Descriptor::Element* pending;  // null once it is laid out
  };

  const Type& named(uint64_t id) const {
    if (const auto old = known_.find(id); old != known_.end()) return *old->second;
    if (const auto fresh = fresh_.find(id); fresh != fresh_.end()) return *fresh->second.type;
    throw Error("the metadata is damaged: a field has the undeclared type {}", id);
  }

  const Type& laid_out(uint64_t id, int depth) {
    const auto fresh = fresh_.find(id);
    if (fresh != fresh_.end() && fresh->second.pending != nullptr) {
      if (depth > kDeepestStruct) throw Error("the metadata is damaged: the type {} contains itself", id);
      lay_out(*fresh->second.type, *fresh->second.pending, depth);
      fresh.value().pending = nullptr;
    }
    return named(id);
  }

  void lay_out(Type& type, const Descriptor::Element& element, int depth) {
    const auto* primitive = std::ranges::find(kPrimitives, type.name, &decltype(kPrimitives)::value_type::first);
    if (primitive != kPrimitives.end()) type.slots.push_back({primitive->second, &type, ""});
    for (const Descriptor::Element& child : element.children) {
      if (child.name == "field") add_field(type, child, depth);
      if (type.slots.size() > kMostSlots) throw Error("the metadata is damaged: {} has too many fields", type.name);
    }
    for (size_t i = 0; i < type.slots.size(); i++) {
      if (type.slots[i].kind >= Slot::Kind::kString) type.referring_slots = i + 1;
    }
    for (size_t i = type.slots.size(); i > 1; i--) {
      if (type.slots[i - 1].is_integer()) type.slots[i - 2].integers_next = 1 + type.slots[i - 1].integers_next;
    }
    const auto has = [&](std::string_view name) { return std::ranges::count(type.slots, name, &Slot::name) > 0; };
    type.has_duration = has("duration");
    type.has_thread = has("eventThread");
    type.has_stack = has("stackTrace");
    type.is_enumeration = type.slots.size() == 1 && type.slots[0].kind == Slot::Kind::kString &&
                          primitive == kPrimitives.end() && type.name != "jdk.types.Symbol";
  }

  void add_field(Type& type, const Descriptor::Element& field, int depth) {
    const std::string name(field.attribute("name"));
    const bool is_reference = field.attribute("constantPool") == "true";
    const Type* value = is_reference ? &named(field.number("class")) : &laid_out(field.number("class"), depth + 1);
    if (field.attribute("dimension") == "1") {
      if (is_reference) {
        result_.array_elements.push_back(std::make_unique<Type>(Type{0, "", {{Slot::Kind::kReference, value, ""}}, 1}));
        value = result_.array_elements.back().get();
      }
      type.slots.push_back({Slot::Kind::kArray, value, name});
    } else if (is_reference) {
      type.slots.push_back({Slot::Kind::kReference, value, name});
    } else {
      for (const Slot& slot : value->slots) {
        type.slots.push_back({slot.kind, slot.type, slot.name.empty() ? name : name + "." + slot.name});
      }
    }
  }

  const HashMap<uint64_t, std::unique_ptr<Type>>& known_;
  HashMap<uint64_t, Fresh> fresh_;
  NewTypes result_;
};

}  // namespace

NewTypes build_types(const std::vector<Descriptor::Element>& elements,
                     const HashMap<uint64_t, std::unique_ptr<Type>>& known) {
  return TypeBuilder(elements, known).build();
}

}  // namespace jfrnative
