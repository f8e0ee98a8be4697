# jfrnative_module([USES folder...])
#
# Makes the current folder the static library jfrnative_FOLDER. Its headers, included as "FOLDER/name.h", are reached
# through a link in a directory of their own, so that including a folder which is not in USES does not compile.
function(jfrnative_module)
  cmake_parse_arguments(arg "" "" USES ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(jfrnative_${folder} STATIC ${sources})
  set_property(GLOBAL APPEND PROPERTY JFRNATIVE_MODULES jfrnative_${folder})

  set(include_root ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${folder} SYMBOLIC)
  target_include_directories(jfrnative_${folder} PUBLIC ${include_root})

  list(TRANSFORM arg_USES PREPEND jfrnative_)
  target_link_libraries(jfrnative_${folder} PUBLIC ${arg_USES})
endfunction()

# Links TARGET so that it needs nothing but libc at run time.
function(jfrnative_link_standalone target)
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections LINKER:--as-needed
                      ${JFRNATIVE_STRIP_RUNTIME})
endfunction()

# jfrnative_jar(NAME [add_jar's arguments...]) builds lib/NAME.jar for the oldest JDK.
include(UseJava)
function(jfrnative_jar name)
  # The usual way to join strings takes an interpreter long to link.
  set(CMAKE_JAVA_COMPILE_FLAGS -Xlint:all --release 11 -XDstringConcat=inline)
  if(JFRNATIVE_WERROR)
    list(APPEND CMAKE_JAVA_COMPILE_FLAGS -Werror)
  endif()
  add_jar(${name} OUTPUT_DIR ${PROJECT_BINARY_DIR}/lib ${ARGN})
endfunction()
