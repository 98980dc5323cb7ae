# Only what the map reaches is kept, so the rest of the runtime is not needed.
set(map_sources Hashing.cpp Map.cpp MapFastPaths.cpp MapIteration.cpp Types.cpp)
list(TRANSFORM map_sources PREPEND ${PROJECT_SOURCE_DIR}/runtime/builtin/)
add_executable(map-model MapModel.cpp ${map_sources})
target_compile_options(map-model PRIVATE -fno-strict-aliasing -ffunction-sections
                       -Wno-extra-qualification)
target_link_options(map-model PRIVATE LINKER:--gc-sections)
