# The command is run, not linked.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cli-tests ${sources})
add_dependencies(cli-tests jfrnative_cli)
target_include_directories(cli-tests PRIVATE ../common)
target_link_libraries(cli-tests PRIVATE jfrnative_support GTest::gmock_main)
target_compile_options(cli-tests PRIVATE -O0)
target_compile_definitions(cli-tests PRIVATE LAUNCHER="$<TARGET_FILE:jfrnative_cli>" JAVA="${Java_JAVA_EXECUTABLE}")
add_test(NAME cli COMMAND cli-tests --gtest_brief=1)
