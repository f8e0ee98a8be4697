add_executable(minivm minivm.c)
target_link_libraries(minivm PRIVATE jfrnative::static)
# JVMTI dictates the parameters.
target_compile_options(minivm PRIVATE -Wno-unused-parameter)
