find_package(benchmark REQUIRED)

add_executable(capi-bench capi_bench.cpp)
target_include_directories(capi-bench PRIVATE ../native-tests/common)
target_link_libraries(capi-bench PRIVATE jfrnative jfrnative_support benchmark::benchmark)
target_compile_definitions(capi-bench PRIVATE JDK_HOME="${JFRNATIVE_JDK_HOME}" LIBRARY="$<TARGET_FILE:jfrnative>")

add_library(empty-agent MODULE empty_agent.cpp)
target_link_libraries(empty-agent PRIVATE jfrnative_jni_headers)
