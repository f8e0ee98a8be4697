# A toolchain file for the cross compiler on the PATH whose name starts with the variable CROSS_TRIPLE of the environment.
# Programs, such as the tests, run under qemu-user, which finds their C library through QEMU_LD_PREFIX.
set(triple aarch64-linux-gnu)
if(DEFINED ENV{CROSS_TRIPLE})
  set(triple $ENV{CROSS_TRIPLE})
endif()
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER ${triple}-gcc)
set(CMAKE_CXX_COMPILER ${triple}-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)

# The dependencies are headers, and are the build machine's. They come last, so as not to hide the target's C library.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
