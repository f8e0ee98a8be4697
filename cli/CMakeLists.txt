find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(jfrnative_cli ${sources})
set_target_properties(jfrnative_cli PROPERTIES OUTPUT_NAME jfrnative)
target_link_libraries(jfrnative_cli PRIVATE jfrnative_jdk CLI11::CLI11)
jfrnative_link_standalone(jfrnative_cli)

file(GLOB probe_sources CONFIGURE_DEPENDS probe/*.java)
jfrnative_jar(jfrnative-probe SOURCES ${probe_sources})
add_dependencies(jfrnative_cli jfrnative-probe)
