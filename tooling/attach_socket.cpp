#include "tooling/attach_socket.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "support/error.h"

namespace jfrnative::tooling {
namespace {

constexpr auto kVmListenerTimeout = std::chrono::seconds(10);

File new_socket(const std::string& path) {
  const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (descriptor < 0) throw_errno("cannot create the socket {}", path);
  return {descriptor, path};
}

// `call` is bind or connect.
bool call_with_address(int (*call)(int, const sockaddr*, socklen_t), const File& socket) {
  sockaddr_un address{.sun_family = AF_UNIX};
  socket.path().copy(address.sun_path, sizeof address.sun_path - 1);
  return call(socket.descriptor(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

ucred peer_of(const File& socket) {
  ucred peer{.pid = 0, .uid = static_cast<uid_t>(-1), .gid = static_cast<gid_t>(-1)};
  socklen_t size = sizeof peer;
  getsockopt(socket.descriptor(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
  return peer;
}

// 0 if there is no such file.
ino_t inode_of(const std::string& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

// Removes a name when it goes out of scope.
struct TemporaryName {
  std::string path;
  ~TemporaryName() { unlink(path.c_str()); }
};

}  // namespace

AttachSocket::AttachSocket(const std::string& tmp, VmListener vm_listener)
    : path_(fmt::format("{}/.java_pid{}", tmp, getpid())),
      vm_path_(path_ + ".vm"),
      trigger_path_(fmt::format("{}/.attach_pid{}", tmp, getpid())),
      vm_listener_(vm_listener) {
  take_name();
}

void AttachSocket::remove() {
  removed_ = true;
  if (has_name()) unlink(path_.c_str());
  unlink(vm_path_.c_str());
}

File AttachSocket::accept_client() const {
  File client(accept4(descriptor(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK), path_);
  if (!client && (errno == EMFILE || errno == ENFILE)) throw_errno("cannot accept a client of {}", path_);
  const uid_t user = peer_of(client).uid;
  return user == 0 || user == geteuid() ? std::move(client) : File();
}

void AttachSocket::restore() {
  if (!has_name() && !removed_) take_name();
}

bool AttachSocket::has_name() const {
  return inode_of(path_) == inode_;
}

// The socket gets its name only once it is private and listens. A link fails where a rename would overwrite.
void AttachSocket::take_name() {
  const TemporaryName fresh{path_ + ".new"};
  unlink(fresh.path.c_str());
  File socket = new_socket(fresh.path);
  if (fchmod(socket.descriptor(), 0600) != 0 || !call_with_address(bind, socket) ||
      lchown(fresh.path.c_str(), geteuid(), getegid()) != 0 || listen(socket.descriptor(), SOMAXCONN) != 0) {
    throw_errno("cannot listen on {}", fresh.path);
  }
  while (link(fresh.path.c_str(), path_.c_str()) != 0) {
    if (errno != EEXIST || !move_vm_socket_aside()) throw_errno("cannot create {}", path_);
  }
  inode_ = inode_of(fresh.path);
  listening_ = std::move(socket);
}

File AttachSocket::connect_to_vm() {
  restore();
  if (File socket = try_vm_socket()) return socket;
  if (vm_listener_ == VmListener::kStartsOnSignal) start_vm_listener();
  if (File socket = try_vm_socket()) return socket;
  throw Error("the VM's own attach listener does not answer at {}", vm_path_);
}

File AttachSocket::try_vm_socket() const {
  File socket = new_socket(vm_path_);
  return call_with_address(connect, socket) && peer_of(socket).pid == getpid() ? std::move(socket) : File();
}

// Ours keeps a second name meanwhile, so that the clients which wait in its queue are not lost.
void AttachSocket::start_vm_listener() {
  const TemporaryName trigger{trigger_path_};
  const TemporaryName ours{path_ + ".ours"};
  const File created(trigger.path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK);
  unlink(ours.path.c_str());
  if (link(path_.c_str(), ours.path.c_str()) != 0) throw_errno("cannot create {}", ours.path);
  // A listener that has run before starts again only if the name is free.
  if (vm_has_listened_) unlink(path_.c_str());
  kill(getpid(), SIGQUIT);

  const auto deadline = std::chrono::steady_clock::now() + kVmListenerTimeout;
  for (ino_t inode = 0; (inode == 0 || inode == inode_) && std::chrono::steady_clock::now() < deadline;) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    inode = inode_of(path_);
  }
  if (!has_name()) move_vm_socket_aside();
  if (rename(ours.path.c_str(), path_.c_str()) != 0) throw_errno("cannot restore {}", path_);
}

bool AttachSocket::move_vm_socket_aside() {
  if (rename(path_.c_str(), vm_path_.c_str()) != 0) return false;
  vm_has_listened_ = true;
  return true;
}

}  // namespace jfrnative::tooling
