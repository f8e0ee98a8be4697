# A VM's own project, for scripts/test-packages. It builds the example against each of the two libraries.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES C)
set(CMAKE_C_STANDARD 23)

if(JFRNATIVE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(jfrnative GIT_REPOSITORY ${JFRNATIVE_GIT_URL} GIT_TAG ${JFRNATIVE_GIT_TAG})
  FetchContent_MakeAvailable(jfrnative)
else()
  find_package(jfrnative 0.1 REQUIRED)
endif()
find_package(JNI REQUIRED COMPONENTS JVM)

foreach(library jfrnative static)
  add_executable(with-${library} minivm.c)
  target_link_libraries(with-${library} PRIVATE jfrnative::${library} JNI::JNI)
endforeach()
