jfrnative_module(USES recorder classfile options)
target_link_libraries(jfrnative_jdk PUBLIC jfrnative_jni_headers)

# The glue is compiled for the oldest JDK, and carried inside the library.
file(GLOB glue_sources CONFIGURE_DEPENDS glue/*.java)
file(GLOB_RECURSE java_base_sources CONFIGURE_DEPENDS glue/java.base/*.java)
set(javac ${Java_JAVAC_EXECUTABLE} -Xlint:all,-options $<$<BOOL:${JFRNATIVE_WERROR}>:-Werror> -source 11 -target 11)
set(glue_classes ${CMAKE_CURRENT_BINARY_DIR}/glue)
set(glue_table ${CMAKE_CURRENT_BINARY_DIR}/glue_classes.inc)
add_custom_command(
  OUTPUT ${glue_table}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${glue_classes}
  COMMAND ${javac} --limit-modules jdk.management,java.instrument --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
          -d ${glue_classes} ${glue_sources}
  COMMAND ${javac} --patch-module java.base=${CMAKE_CURRENT_SOURCE_DIR}/glue/java.base -d ${glue_classes}
          ${java_base_sources}
  COMMAND ${CMAKE_COMMAND} -DCLASSES=${glue_classes} -DOUTPUT=${glue_table} -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${glue_sources} ${java_base_sources} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  COMMAND_EXPAND_LISTS VERBATIM)
target_sources(jfrnative_jdk PRIVATE ${glue_table})
target_include_directories(jfrnative_jdk PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
