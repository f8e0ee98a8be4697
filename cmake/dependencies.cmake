# Only headers are taken from these, so that what we ship needs nothing but libc.
find_package(Threads REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_path(FMT_INCLUDE_DIR fmt/format-inl.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_package(Java 25 REQUIRED COMPONENTS Development)

file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac_path)
cmake_path(GET javac_path PARENT_PATH jdk_bin)
cmake_path(GET jdk_bin PARENT_PATH JFRNATIVE_JDK_HOME)
find_path(JNI_INCLUDE_DIR jvmti.h HINTS ${JFRNATIVE_JDK_HOME}/include REQUIRED)

add_library(jfrnative_jni_headers INTERFACE)
target_include_directories(jfrnative_jni_headers SYSTEM INTERFACE ${JNI_INCLUDE_DIR} ${JNI_INCLUDE_DIR}/linux)
