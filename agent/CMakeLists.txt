# The library goes where Library.java looks for it: under the os.name and os.arch of the machines that can load it.
string(REPLACE x86_64 amd64 platform ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
configure_file(pom.xml.in pom.xml @ONLY)
jfrnative_jar(jfrnative-agent SOURCES Agent.java Library.java MANIFEST MANIFEST.MF
              RESOURCES NAMESPACE jfrnative/${platform} ${PROJECT_BINARY_DIR}/lib/libjfrnative.so
              NAMESPACE META-INF/maven/jfrnative/jfrnative-agent ${CMAKE_CURRENT_BINARY_DIR}/pom.xml)
add_dependencies(jfrnative-agent jfrnative)
