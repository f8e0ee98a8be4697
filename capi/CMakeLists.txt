jfrnative_module(USES jni)

# The public headers. The second is the C part of jni/natives.h, so that the natives are declared in one place.
set(headers ${PROJECT_BINARY_DIR}/include)
configure_file(include/jfrnative.h ${headers}/jfrnative.h COPYONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../jni/natives.h)
file(READ ../jni/natives.h natives)
string(REGEX REPLACE ".*visibility push\\(default\\)\n(.*)#pragma GCC visibility pop.*" "\\1" natives "${natives}")
configure_file(jfrnative_natives.h.in ${headers}/jfrnative_natives.h @ONLY)

add_library(jfrnative_headers INTERFACE)
target_include_directories(jfrnative_headers INTERFACE $<BUILD_INTERFACE:${headers}> $<INSTALL_INTERFACE:include>)
# Once installed, jni.h is the VM's to give.
target_link_libraries(jfrnative_headers INTERFACE $<BUILD_INTERFACE:jfrnative_jni_headers>)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_library(jfrnative SHARED $<TARGET_OBJECTS:jfrnative_capi> $<TARGET_OBJECTS:jfrnative_jni>)
target_link_libraries(jfrnative PRIVATE jfrnative_capi INTERFACE jfrnative_headers)
jfrnative_link_standalone(jfrnative)
# nodelete: threads of ours outlive a VM that unloads its agents. Bsymbolic: HotSpot has natives of the same names.
target_link_options(jfrnative PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete LINKER:-Bsymbolic)
set_target_properties(jfrnative PROPERTIES LINK_DEPENDS ${exports})

# The archive holds one object with the C++ runtime in it and only our interface visible, so that it links into a C
# program and clashes with nothing in a C++ one. The ways in for a shared library are not in it: a VM has its own.
set(archive ${PROJECT_BINARY_DIR}/lib/libjfrnative.a)
get_property(modules GLOBAL PROPERTY JFRNATIVE_MODULES)
list(TRANSFORM modules REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE module_files)
add_custom_command(
  OUTPUT ${archive}
  COMMAND ${CMAKE_CXX_COMPILER} -r -nostdlib -Wl,--force-group-allocation -o whole.o $<TARGET_OBJECTS:jfrnative_capi>
          $<TARGET_OBJECTS:jfrnative_image> $<TARGET_OBJECTS:jfrnative_jni>
          -Wl,--start-group ${module_files} -Wl,--end-group -l:libstdc++.a ${JFRNATIVE_STRIP_RUNTIME}
  # Only weak symbols can be made local, and the runtime has some that are "unique".
  COMMAND ${CMAKE_OBJCOPY} --wildcard --weaken-symbol=_Z* whole.o
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=jfrnative_* --keep-global-symbol=jfr_*
          --keep-global-symbol=JNI_OnLoad_jfrnative whole.o jfrnative.o
  COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
  COMMAND ${CMAKE_AR} rcsD ${archive} jfrnative.o
  DEPENDS ${modules}
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(jfrnative_archive ALL DEPENDS ${archive})

add_library(jfrnative_static INTERFACE)
add_dependencies(jfrnative_static jfrnative_archive)
target_link_libraries(jfrnative_static INTERFACE $<BUILD_INTERFACE:${archive}>
                      $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/libjfrnative.a> jfrnative_headers m)
set_target_properties(jfrnative_static PROPERTIES EXPORT_NAME static)

add_library(jfrnative::jfrnative ALIAS jfrnative)
add_library(jfrnative::static ALIAS jfrnative_static)
