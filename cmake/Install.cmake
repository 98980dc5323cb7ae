# An installation, and the packages that CPack makes of one. glassgo finds
# lib/glassgo from its executable, so the whole can be moved.
set(resources lib/glassgo)
set(documents share/doc/glassgo)

install(TARGETS glassgo DESTINATION bin)
# The cache is private, but everyone must be able to read this part of it.
install(DIRECTORY ${GLASSGO_RESOURCE_DIR}/v1 ${GLASSGO_RESOURCE_DIR}/v3
                  ${GLASSGO_RESOURCE_DIR}/prebuilt runtime/go driver/page
        DESTINATION ${resources} PATTERN "llvmcache.*" EXCLUDE)

# Of the Go tree, what a program can import. Package time reads the zones.
install(DIRECTORY ${GLASSGO_GOROOT}/src/ DESTINATION ${resources}/goroot/src
        REGEX "/src/+cmd$|/testdata$|_test\\.go$|\\.(syso|bash|bat|rc)$" EXCLUDE)
install(FILES ${GLASSGO_GOROOT}/VERSION ${GLASSGO_GOROOT}/LICENSE
              ${GLASSGO_GOROOT}/PATENTS DESTINATION ${resources}/goroot)
install(FILES ${GLASSGO_GOROOT}/lib/time/zoneinfo.zip
        DESTINATION ${resources}/goroot/lib/time OPTIONAL)

install(FILES README.md CHANGELOG.md DESTINATION ${documents})
install(DIRECTORY docs examples DESTINATION ${documents})
# The executable holds parts of LLVM and of GCC's libraries, and runtime.o parts
# of glibc. These are their notices on Debian.
foreach(package llvm-22 libstdc++6 libc6)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${documents}/licenses RENAME ${package}
          OPTIONAL)
endforeach()

function(glassgo_completion shell folder name)
  add_custom_command(OUTPUT completion.${shell} DEPENDS glassgo VERBATIM
                     COMMAND glassgo completion ${shell} > completion.${shell})
  add_custom_target(glassgoCompletion-${shell} ALL DEPENDS completion.${shell})
  install(FILES ${PROJECT_BINARY_DIR}/completion.${shell} DESTINATION ${folder}
          RENAME ${name})
endfunction()
glassgo_completion(bash share/bash-completion/completions glassgo)
glassgo_completion(zsh share/zsh/site-functions _glassgo)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SYSTEM_NAME linux-amd64)
set(CPACK_PACKAGE_CONTACT "The glassgo maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Go compiler that you can see through")
set(CPACK_PACKAGE_DESCRIPTION
    "glassgo compiles Go and its standard library to x86-64 through LLVM, and
shows what the code became: the assembly, the escapes and the layouts.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE
    OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
# Debian's zsh looks in site-functions only under /usr/local.
file(CONFIGURE OUTPUT BeforePackaging.cmake @ONLY CONTENT [[
set(zsh "${CPACK_TEMPORARY_DIRECTORY}/usr/share/zsh")
if(CPACK_GENERATOR STREQUAL DEB)
  file(RENAME "${zsh}/site-functions" "${zsh}/vendor-completions")
endif()
]])
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/BeforePackaging.cmake)
include(CPack)
