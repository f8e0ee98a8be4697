# The parsers of periodic/ and tooling/ are compiled again here, which spares a sanitized build all that needs a VM.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ${PROJECT_SOURCE_DIR}/periodic/os/*.cpp)
set(parsers periodic/text periodic/vm/reports periodic/secrets/filters periodic/secrets/masking periodic/secrets/redactor
            tooling/attach_protocol tooling/command_options tooling/command_table tooling/log_command tooling/perf_file)
list(TRANSFORM parsers REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0.cpp")
add_library(fuzz_targets STATIC ${sources} ${parsers})
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(fuzz_targets PUBLIC . PRIVATE ../common ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzz_targets PUBLIC jfrnative_recorder jfrnative_classfile jfrnative_options)

if(JFRNATIVE_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer mains/libfuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
  return()
endif()

file(GLOB archives CONFIGURE_DEPENDS corpus/*.tar.xz)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${archives})
set(corpora ${CMAKE_CURRENT_BINARY_DIR}/corpus)
file(REMOVE_RECURSE ${corpora})
foreach(archive IN LISTS archives)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${corpora})
endforeach()

add_executable(fuzz-tests mains/replay_test.cpp)
target_link_libraries(fuzz-tests PRIVATE fuzz_targets GTest::gtest_main)
target_compile_options(fuzz_targets PUBLIC -O0)
target_compile_definitions(fuzz-tests PRIVATE CORPORA="${corpora}")
add_test(NAME fuzz COMMAND fuzz-tests --gtest_brief=1)
