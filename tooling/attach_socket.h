#pragma once

#include <sys/types.h>

#include <atomic>
#include <string>

#include "support/file.h"

namespace jfrnative::tooling {

// Whether the VM has an attach listener of its own.
enum class VmListener {
  kNone,
  kStartsOnSignal,  // HotSpot's, which starts on SIGQUIT if it finds the file .attach_pidPID
  kStartsWithVm,    // the same under -Xrs, where SIGQUIT would end the process
};

// The socket TMP/.java_pidPID that clients connect to. It is there from the start, so they send no signal and we need
// no handler. The VM's listener wants the same name: whenever it has taken it, we move its socket to NAME.vm.
class AttachSocket {
 public:
  AttachSocket(const std::string& tmp, VmListener vm_listener);
  AttachSocket(const AttachSocket&) = delete;
  AttachSocket& operator=(const AttachSocket&) = delete;
  ~AttachSocket() { remove(); }

  // For good. Unlike the rest, this may be called on any thread.
  void remove();

  // Readable when a client waits. It changes when the socket is restored.
  int descriptor() const { return listening_.descriptor(); }
  // Closed if none waits, or if it is neither root nor our user. The connection does not block.
  File accept_client() const;
  // Takes the name again if the socket was deleted or replaced.
  void restore();
  // Starts the VM's listener if need be. Throws an Error if it does not come up.
  File connect_to_vm();

 private:
  bool has_name() const;
  void take_name();
  bool move_vm_socket_aside();
  File try_vm_socket() const;
  void start_vm_listener();

  const std::string path_;
  const std::string vm_path_;
  const std::string trigger_path_;
  const VmListener vm_listener_;
  File listening_;
  std::atomic<ino_t> inode_ = 0;
  std::atomic<bool> removed_ = false;
  bool vm_has_listened_ = false;
};

}  // namespace jfrnative::tooling
