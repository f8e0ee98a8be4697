#include <algorithm>

#include "classfile/descriptor.h"
#include "classfile/event_class.h"
#include "classfile/load_hook.h"
#include "classfile/method_filter.h"
#include "targets.h"

namespace jfrnative::fuzz {
namespace {

using namespace classfile;

void check_rewrite(const auto& rewrite) {
  Bytes result;
  if (!accepts([&] { result = rewrite(); })) return;
  require(ClassFile(result).write() == result, "a rewritten class is whole");
}

// For the first few natives: one that is sent elsewhere, one whose result is cast, and one that is only renamed.
std::vector<NativeWrapper> wrappers_for(ByteView input) {
  std::vector<NativeWrapper> wrappers;
  for (const Member& method : read_methods(input)) {
    if (!method.is_native() || wrappers.size() == 6) continue;
    NativeWrapper& wrapper = wrappers.emplace_back(NativeWrapper{method.name, method.descriptor});
    if (wrappers.size() % 3 == 0) continue;
    wrapper.target_class = "Target";
    wrapper.target_descriptor = method.descriptor;
    if (wrappers.size() % 3 == 2 && method.descriptor.ends_with(';')) {
      wrapper.target_descriptor = method.descriptor.substr(0, method.descriptor.find(')')) + ")Ljava/lang/Object;";
    }
  }
  return wrappers;
}

}  // namespace

bool class_file(ByteView input) {
  if (!accepts([&] { read_names(input); })) return false;
  check_rewrite([&] { return redirect_class_definitions(input); });
  if (!accepts([&] { require(std::ranges::equal(ClassFile(input).write(), input), "a class is written as read"); })) {
    return false;
  }
  accepts([&] { read_event_traits(input); });
  accepts([&] { read_fields(input); });
  accepts([&] {
    for (const Member& method : read_methods(input)) parse_method_descriptor(method.descriptor);
  });
  accepts([&] {
    const std::array<MethodFilter, 2> filters{{{"", "run", "", 1}, {"", "", "Ljdk/jfr/Registered;", 2}}};
    choose_methods(ClassFile(input), filters);
  });
  check_rewrite([&] { return add_event_members(input, {"eventHandler", "Ljava/lang/Object;", true}); });
  check_rewrite([&] { return remove_final_from_methods(input); });
  check_rewrite([&] { return report_event_method_calls(input, "Listener"); });
  check_rewrite([&] { return wrap_natives(input, "wrapped_", wrappers_for(input)); });
  check_rewrite([&] { return bypass_wrappers(input, read_names(input).name, "wrapped_", wrappers_for(input)); });
  check_rewrite([&] { return plant_attach_calls(input, "17", "library"); });
  return true;
}

}  // namespace jfrnative::fuzz
