glassgo_component(glassgoMidend .)

add_executable(glassgo-opt tool/Opt.cpp)
target_link_libraries(glassgo-opt PRIVATE glassgoMidend)
