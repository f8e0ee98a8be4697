cmake_minimum_required(VERSION 3.25)
project(jfrnative VERSION 0.1.0 LANGUAGES C CXX)

option(JFRNATIVE_TESTS "Build native-tests/" OFF)
option(JFRNATIVE_WERROR "Treat compiler warnings as errors" OFF)
set(JFRNATIVE_SANITIZE "" CACHE STRING "Sanitizers to build with, as given to -fsanitize")

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/module.cmake)

# A folder uses only those before it.
add_subdirectory(support)
add_subdirectory(repository)
add_subdirectory(recorder)
add_subdirectory(classfile)
add_subdirectory(options)
add_subdirectory(hotspot)
add_subdirectory(jdk)
add_subdirectory(host)
add_subdirectory(periodic)
add_subdirectory(tooling)
add_subdirectory(jni)
add_subdirectory(cli)

if(JFRNATIVE_TESTS)
  enable_testing()
  add_subdirectory(native-tests)
endif()
