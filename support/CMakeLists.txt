jfrnative_module()
target_include_directories(jfrnative_support SYSTEM PUBLIC
                           ${FMT_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR} ${UTF8CPP_INCLUDE_DIR})
target_compile_definitions(jfrnative_support PUBLIC JFRNATIVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(jfrnative_support PUBLIC tsl::robin_map Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(fmt_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
