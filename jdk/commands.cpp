#include "jdk/commands.h"

#include "jdk/boxes.h"
#include "jdk/jfr_module.h"
#include "jdk/typed_commands.h"
#include "support/error.h"

namespace jfrnative::jdk {
namespace {

std::string command_class(std::string_view name) {
  return fmt::format("jdk/jfr/internal/dcmd/DCmd{}", name);
}

jobject new_command(Java java, std::string_view name) {
  load_jfr_module(java);
  return java.construct(command_class(name).c_str(), "()V");
}

// Lines from JDK 17 on, and one string before.
std::string output_of(Java java, jobject result) {
  if (result == nullptr || java->IsInstanceOf(result, java.find_class("java/lang/String"))) return java.text(result);
  std::string output;
  for (const auto& line : java.texts(result)) output += line.value_or("") + "\n";
  return output;
}

template <typename Execute>
std::string execute_command(Java java, Execute execute) {
  try {
    const LocalFrame frame(java, 64);
    return output_of(java, execute());
  } catch (const JavaException&) {
    std::string message = java.take_exception();
    message.erase(message.find_last_not_of('\n') + 1);
    throw Error("{}", message);
  }
}

}  // namespace

std::string run_command(Java java, std::string_view name, std::string_view arguments, CommandSource source) {
  const bool at_start = source == CommandSource::kStartUp;
  return execute_command(java, [&] {
    const char delimiter = at_start ? ',' : ' ';
    jobject command = new_command(java, name);
    jmethodID execute = java.if_present(java->GetMethodID(
        java->GetObjectClass(command), "execute", "(Ljava/lang/String;Ljava/lang/String;C)[Ljava/lang/String;"));
    if (execute == nullptr) return execute_typed_command(java, command, name, arguments, delimiter);
    return java.call(command, execute, java.new_string(at_start ? "internal" : "attach"), java.new_string(arguments),
                     static_cast<jchar>(delimiter));
  });
}

std::string command_help(Java java, std::string_view name, CommandSource source) {
  return execute_command(java, [&] {
    constexpr const char* kDescriptor = "()[Ljava/lang/String;";
    jobject command = new_command(java, name);
    for (const char* getter : {source == CommandSource::kStartUp ? "getStartupHelp" : "getHelp", "printHelp"}) {
      jmethodID help = java.if_present(java->GetMethodID(java->GetObjectClass(command), getter, kDescriptor));
      if (help != nullptr) return java.call(command, help);
    }
    return static_cast<jobject>(java.new_string(typed_command_help(name)));
  });
}

bool has_command(Java java, std::string_view name) {
  const LocalFrame frame(java);
  load_jfr_module(java);
  return java.load_class(command_class(name)) != nullptr;
}

std::string configure(Java java, const options::RecorderOptions& options, CommandSource source) {
  const std::string parameters =
      "(ZLjava/lang/String;Ljava/lang/String;Ljava/lang/Integer;Ljava/lang/Long;Ljava/lang/Long;Ljava/lang/Long;"
      "Ljava/lang/Long;Ljava/lang/Long;Ljava/lang/Boolean;)";
  return execute_command(java, [&] {
    jobject command = new_command(java, "Configure");
    jclass type = java->GetObjectClass(command);
    jmethodID execute =
        java.if_present(java->GetMethodID(type, "execute", (parameters + "[Ljava/lang/String;").c_str()));
    if (execute == nullptr) execute = java.method(type, "execute", (parameters + "Ljava/lang/String;").c_str());
    // The last parameter changed its meaning when the JDK learnt to preserve a repository.
    jclass settings = java.find_class("jdk/jfr/internal/Options");
    const bool can_preserve = java.if_present(java->GetStaticMethodID(settings, "getPreserveRepository", "()Z"));
    if (options.preserve_repository && !can_preserve) throw Error("this JDK has no option preserve-repository");
    return java.call(command, execute, static_cast<jboolean>(source == CommandSource::kAttach),
                     boxed(java, options.repository), boxed(java, options.dump_path), boxed(java, options.stack_depth),
                     boxed(java, options.global_buffer_count), boxed(java, options.global_buffer_size),
                     boxed(java, options.thread_buffer_size), boxed(java, options.memory_size),
                     boxed(java, options.max_chunk_size),
                     boxed(java, can_preserve ? options.preserve_repository : options.sample_threads));
  });
}

}  // namespace jfrnative::jdk
