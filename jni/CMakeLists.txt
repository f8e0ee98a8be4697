jfrnative_module(USES host periodic tooling)

add_library(jfrnative SHARED $<TARGET_OBJECTS:jfrnative_jni>)
target_link_libraries(jfrnative PRIVATE jfrnative_jni)
jfrnative_link_standalone(jfrnative)
# nodelete: threads of ours outlive a VM that unloads its agents.
target_link_options(jfrnative PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete)
set_target_properties(jfrnative PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
