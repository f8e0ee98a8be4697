configure_file(pom.xml.in contents/META-INF/maven/jfrnative/jfrnative-agent/pom.xml @ONLY)
jfrnative_jar(jfrnative-agent-classes SOURCES Agent.java Library.java MANIFEST MANIFEST.MF
              OUTPUT_DIR ${CMAKE_CURRENT_BINARY_DIR})

# add_jar takes only files that exist before the build, so the library is added afterwards. It goes where Library.java
# looks for it: under the os.name and os.arch of the machines that can load it.
string(REPLACE x86_64 amd64 platform ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(classes ${CMAKE_CURRENT_BINARY_DIR}/jfrnative-agent-classes.jar)
set(jar ${PROJECT_BINARY_DIR}/lib/jfrnative-agent.jar)
add_custom_command(
  OUTPUT ${jar}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:jfrnative> contents/jfrnative/${platform}/libjfrnative.so
  COMMAND ${CMAKE_COMMAND} -E copy ${classes} whole.jar
  COMMAND ${Java_JAR_EXECUTABLE} --update --file whole.jar -C contents .
  COMMAND ${CMAKE_COMMAND} -E rename whole.jar ${jar}
  DEPENDS jfrnative jfrnative-agent-classes ${classes}
          ${CMAKE_CURRENT_BINARY_DIR}/contents/META-INF/maven/jfrnative/jfrnative-agent/pom.xml
  VERBATIM)
add_custom_target(jfrnative-agent ALL DEPENDS ${jar})
