# The fixtures bring their own jdk.jfr, so that HotSpot's recorder cannot do any of the rewriting.
file(GLOB_RECURSE fixtures CONFIGURE_DEPENDS fixtures/*.java)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
add_custom_command(OUTPUT ${classes}/sample/Check.class DEPENDS ${fixtures}
                   COMMAND ${Java_JAVAC_EXECUTABLE} -g -Xlint:all -Werror --limit-modules java.base -d ${classes} ${fixtures})
add_custom_target(classfile-fixtures DEPENDS ${classes}/sample/Check.class)
add_dependencies(classfile-tests classfile-fixtures)
target_compile_definitions(classfile-tests PRIVATE FIXTURE_CLASSES="${classes}" JAVA="${Java_JAVA_EXECUTABLE}")
