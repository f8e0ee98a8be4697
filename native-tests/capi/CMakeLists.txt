# The tests call the shared library as a VM does. The example covers the static one.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
file(GLOB fixtures CONFIGURE_DEPENDS fixtures/*.java)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
add_custom_command(OUTPUT ${classes}/Probe.class DEPENDS ${fixtures}
                   COMMAND ${Java_JAVAC_EXECUTABLE} -g -Xlint:all -Werror --release 17 -d ${classes} ${fixtures})

add_executable(capi-tests ${sources} ${classes}/Probe.class)
add_dependencies(capi-tests minivm)
target_include_directories(capi-tests PRIVATE ../common)
target_link_libraries(capi-tests PRIVATE jfrnative jfrnative_support GTest::gmock_main)
target_compile_options(capi-tests PRIVATE -O0)
target_compile_definitions(capi-tests PRIVATE FIXTURE_CLASSES="${classes}" MINIVM="$<TARGET_FILE:minivm>"
                           LIBRARY="$<TARGET_FILE:jfrnative>" FIND_JDK="${PROJECT_SOURCE_DIR}/scripts/jdk")

# A process has one VM and one recorder, so each kind of VM gets a run of its own.
add_test(NAME capi COMMAND capi-tests --gtest_brief=1 --gtest_filter=-Callbacks.*:Crash.*:Exhaustion.*:Tools.*)
add_test(NAME capi-callbacks COMMAND capi-tests --gtest_brief=1 --gtest_filter=Callbacks.*)
add_test(NAME capi-tools COMMAND capi-tests --gtest_brief=1 --gtest_filter=Tools.*)
add_test(NAME capi-crash COMMAND capi-tests --gtest_brief=1 --gtest_filter=Crash.*)
add_test(NAME capi-agent-25 COMMAND capi-tests --gtest_brief=1 --gtest_filter=Events.*:Misuse.*:Exhaustion.*)
set_tests_properties(capi-agent-25 PROPERTIES ENVIRONMENT AGENT_ON_JDK=25)
