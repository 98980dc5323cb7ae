file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(glassgo-frontend-properties ${sources})
target_link_libraries(glassgo-frontend-properties PRIVATE glassgoCheck)
target_precompile_headers(glassgo-frontend-properties REUSE_FROM glassgoPrecompiled)
