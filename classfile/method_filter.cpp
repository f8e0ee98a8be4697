#include "classfile/method_filter.h"

#include <algorithm>

#include "classfile/annotations.h"

namespace jfrnative::classfile {
namespace {

bool carries_annotation(const ClassFile& file, const Attributes& attributes, std::string_view type) {
  const std::vector<Annotation> annotations = read_annotations(file.pool, attributes);
  return std::ranges::contains(annotations, type, &Annotation::type);
}

bool filter_matches(const MethodFilter& filter, const ClassFile& file, const MemberInfo& method) {
  if (!filter.admits_class(file.name())) return false;
  if (!filter.method_name.empty() && filter.method_name != file.pool.utf8(method.name)) return false;
  return filter.annotation.empty() || carries_annotation(file, method.attributes, filter.annotation) ||
         carries_annotation(file, file.attributes, filter.annotation);
}

}  // namespace

std::vector<ChosenMethod> choose_methods(const ClassFile& file, std::span<const MethodFilter> filters) {
  std::vector<ChosenMethod> chosen;
  for (const MemberInfo& method : file.methods) {
    if ((method.access & (kAbstract | kNative | kSynthetic)) != 0) continue;
    int modification = 0;
    for (const MethodFilter& filter : filters) {
      if (filter_matches(filter, file, method)) modification |= filter.modification;
    }
    if (modification == 0) continue;
    chosen.push_back(
        {{std::string(file.pool.utf8(method.name)), std::string(file.pool.utf8(method.descriptor)), method.access},
         modification});
  }
  return chosen;
}

}  // namespace jfrnative::classfile
