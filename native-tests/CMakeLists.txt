find_package(GTest REQUIRED)

# jfrnative_test(folder [USES folder...]) makes the program FOLDER-tests from native-tests/FOLDER.
function(jfrnative_test folder)
  cmake_parse_arguments(arg "" "" USES ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}-tests ${sources})
  list(TRANSFORM arg_USES PREPEND jfrnative_)
  target_include_directories(${folder}-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/common)
  target_link_libraries(${folder}-tests PRIVATE jfrnative_${folder} ${arg_USES} GTest::gmock_main)
  target_compile_options(${folder}-tests PRIVATE -O0)
  add_test(NAME ${folder} COMMAND ${folder}-tests --gtest_brief=1)
endfunction()

jfrnative_test(support)
jfrnative_test(periodic)
jfrnative_test(tooling)
