#include "fake_jdk.h"

#include <map>

namespace jfrnative::test {
namespace {

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): that would fail the test
const std::map<std::string, uint64_t> kTypeIds{
    {"boolean", 2}, {"byte", 3},    {"int", 4},    {"long", 5},       {"float", 6},   {"double", 7},   {"String", 8},
    {"Symbol", 9},  {"Thread", 10}, {"Group", 11}, {"Class", 12},     {"Loader", 13}, {"Package", 14}, {"Module", 15},
    {"Method", 16}, {"Stack", 17},  {"Frame", 18}, {"FrameType", 19}, {"Header", 20}, {"Space", 21}};

}  // namespace

FakeMetadata::FakeMetadata() {
  for (const char* primitive : {"boolean", "byte", "int", "long", "float", "double"})
    add(kTypeIds.at(primitive), primitive);
  const auto add_core = [&](const char* alias, const char* name, const std::vector<std::string>& fields) {
    add(kTypeIds.at(alias), name, fields);
  };
  add_core("String", "java.lang.String", {});
  add_core("Symbol", "jdk.types.Symbol", {"string String"});
  add_core("Thread", "java.lang.Thread", {"javaName String", "group *Group"});
  add_core("Group", "jdk.types.ThreadGroup", {"parent *Group", "name String"});
  add_core("Class", "java.lang.Class", {"classLoader *Loader", "name *Symbol"});
  add_core("Loader", "jdk.types.ClassLoader", {"type *Class"});
  add_core("Package", "jdk.types.Package", {"name *Symbol"});
  add_core("Module", "jdk.types.Module", {"name *Symbol"});
  add_core("Method", "jdk.types.Method", {"name *Symbol"});
  add_core("Stack", "jdk.types.StackTrace", {"truncated boolean", "frames [Frame"});
  add_core("Frame", "jdk.types.StackFrame",
           {"method *Method", "lineNumber int", "bytecodeIndex int", "type *FrameType"});
  add_core("FrameType", "jdk.types.FrameType", {"description String"});
  add_core("Header", "jdk.types.ChunkHeader", {"payload [byte"});
  add_core("Space", "jdk.types.VirtualSpace", {"start long", "used float"});
  add(kSampleId, "test.Sample",
      {"startTime long", "duration long", "eventThread *Thread", "stackTrace *Stack", "index long", "text String",
       "space Space", "count int", "type *Class"});
  add(kDataLossId, "jdk.DataLoss", {"startTime long", "amount long", "total long"});
}

FakeMetadata& FakeMetadata::add(uint64_t id, const std::string& name, const std::vector<std::string>& fields) {
  Descriptor::Element type{"class", {{"name", keep(name)}, {"id", keep(std::to_string(id))}}, {}};
  for (const std::string& field : fields) {
    const size_t space = field.find(' ');
    const char mark = field[space + 1];
    const std::string alias = field.substr(space + (mark == '*' || mark == '[' ? 2 : 1));
    Descriptor::Element& element = type.children.emplace_back(Descriptor::Element{
        "field", {{"name", keep(field.substr(0, space))}, {"class", keep(std::to_string(kTypeIds.at(alias)))}}, {}});
    if (mark == '*') element.attributes.emplace_back("constantPool", "true");
    if (mark == '[') element.attributes.emplace_back("dimension", "1");
  }
  types_.push_back(std::move(type));
  return *this;
}

}  // namespace jfrnative::test
