# Runs in the image builder. It is a library of its own, since loading libjfrnative.so would attach the recorder there.
add_library(jfrnative-rewriter SHARED rewriter.cpp)
target_link_libraries(jfrnative-rewriter PRIVATE jfrnative_periodic)
jfrnative_link_standalone(jfrnative-rewriter)
target_link_options(jfrnative-rewriter PRIVATE LINKER:--exclude-libs,ALL)
