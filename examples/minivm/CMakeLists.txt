add_executable(minivm minivm.c)
target_link_libraries(minivm PRIVATE jfrnative::static)
# So that clang-tidy finds the settings beside it.
set_target_properties(minivm PROPERTIES UNITY_BUILD OFF)
# JVMTI dictates the parameters.
target_compile_options(minivm PRIVATE -Wno-unused-parameter)
