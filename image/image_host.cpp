#include "image/image_host.h"

#include "classfile/class_file.h"
#include "host/sampling/jvmti_stacks.h"

namespace jfrnative::image {

ImageHost::Ids::Ids(jdk::Java java) : type(java, java.find_class("jfrnative/image/Site")) {
  jclass site = type.as_class();
  at = java.static_method(site, "at", "(JZ)Ljfrnative/image/Site;");
  owner = java.field(site, "owner", "Ljava/lang/Class;");
  name = java.field(site, "name", "Ljava/lang/String;");
  descriptor = java.field(site, "descriptor", "Ljava/lang/String;");
  modifiers = java.field(site, "modifiers", "I");
  line = java.field(site, "line", "I");
  bytecode_index = java.field(site, "bytecodeIndex", "I");
  is_hidden = java.field(site, "isHidden", "Z");
  is_inlined = java.field(site, "isInlined", "Z");
  caller = java.field(site, "caller", "Ljfrnative/image/Site;");
}

void ImageHost::look_up_ids(jdk::Java java) {
  JavaHost::look_up_ids(java);  // NOLINT(bugprone-parent-virtual-call): no stack is taken through Java
  ids_.get(java);
}

ImageHost::Site ImageHost::describe(jdk::Java java, uint64_t ip) {
  const Ids& ids = ids_.get(java);
  const jdk::LocalFrame locals(java);
  const auto address = static_cast<jlong>(ip & ~kInterrupted);
  const jboolean follows_call = (ip & kInterrupted) == 0;
  Site site;
  for (jobject next = java.call_static(ids.type.as_class(), ids.at, address, follows_call);
       next != nullptr && !site.ends_stack; next = java->GetObjectField(next, ids.caller)) {
    const jdk::LocalFrame frame_locals(java);
    const Method& method = intern_method(
        java, static_cast<jclass>(java->GetObjectField(next, ids.owner)),
        java.text(java->GetObjectField(next, ids.name)), java.text(java->GetObjectField(next, ids.descriptor)),
        java->GetIntField(next, ids.modifiers), java->GetBooleanField(next, ids.is_hidden) != JNI_FALSE);
    const int32_t line = java->GetIntField(next, ids.line);
    const FrameType compiled = java->GetBooleanField(next, ids.is_inlined) ? FrameType::kInlined : FrameType::kCompiled;
    site.frames.push_back({&method.info, std::max(line, -1), std::max(java->GetIntField(next, ids.bytecode_index), 0),
                           method.is_native && line < 0 ? FrameType::kNative : compiled});
    site.ends_stack = method.info.name == "enter" && method.info.class_name == "jdk/internal/vm/Continuation";
  }
  return site;
}

bool ImageHost::append_frames(jdk::Java java, std::span<const uint64_t> ips, std::vector<Frame>& frames) {
  std::unique_lock lock(sites_mutex_);
  for (const uint64_t ip : ips) {
    auto known = sites_.find(ip);
    if (known == sites_.end()) {
      lock.unlock();
      Site site = describe(java, ip);
      lock.lock();
      known = sites_.emplace(ip, std::move(site)).first;
    }
    frames.insert(frames.end(), known->second.frames.begin(), known->second.frames.end());
    if (known->second.ends_stack) return true;
  }
  return false;
}

Key ImageHost::stack_key(jdk::Java java, std::span<const uint64_t> ips) {
  std::vector<Frame> frames;
  const bool has_ended = append_frames(java, ips, frames);
  if (frames.empty() || host::is_recorder_thread(frames)) return 0;
  Stacks& stacks = recorder().stacks();
  const size_t depth = stacks.depth();
  const bool is_cut = frames.size() > depth || (!has_ended && ips.size() >= addresses_for(stacks.depth()));
  return stacks.intern(std::span(frames).first(std::min(frames.size(), depth)), is_cut);
}

size_t ImageHost::fingerprint_stack(ThreadState& thread, std::span<uint64_t> words, int max_frames) {
  JNIEnv* env = env_of(thread);
  return env == nullptr ? 0 : walker_.walk(env, words.first(addresses_for(max_frames)));
}

bool ImageHost::decode_stack(ThreadState& thread, std::span<const uint64_t> fingerprint, int max_frames,
                             std::vector<Frame>& frames) {
  if (fingerprint.empty()) return false;
  const jdk::Java java = env_of(thread);
  std::vector<uint64_t> more;
  try {
    // The fingerprint falls short only if most of it is the image's own frames.
    for (size_t room = addresses_for(max_frames);
         !append_frames(java, fingerprint, frames) && fingerprint.size() == room && std::ssize(frames) < max_frames;) {
      frames.clear();
      more.resize(room *= 2);
      fingerprint = std::span(more).first(walker_.walk(java.env(), more));
    }
  } catch (const jdk::JavaException&) {
    java->ExceptionClear();  // The thread is out of stack or heap, so the event goes without a stack.
    frames.clear();
    return false;
  }
  frames.resize(std::min<size_t>(frames.size(), max_frames));
  return more.empty();
}

}  // namespace jfrnative::image
