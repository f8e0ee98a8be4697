add_library(faults SHARED faults.cpp)
target_link_libraries(faults PRIVATE jfrnative_jni_headers)
# It is preloaded, so it brings no runtime of its own.
target_compile_options(faults PRIVATE -fno-sanitize=all)
target_link_options(faults PRIVATE -fno-sanitize=all LINKER:--as-needed)
