# `cmake --install`, and the .deb and tarball that `cpack` makes of it.
include(GNUInstallDirs)

set(staged ${PROJECT_BINARY_DIR}/staged)
file(MAKE_DIRECTORY ${staged})
add_custom_command(TARGET schedlint POST_BUILD
                   COMMAND schedlint completion bash > ${staged}/schedlint
                   COMMAND schedlint completion zsh > ${staged}/_schedlint
                   COMMAND schedlint completion fish > ${staged}/schedlint.fish)

install(TARGETS schedlint)
install(PROGRAMS packaging/kubectl-schedlint TYPE BIN)
install(FILES ${staged}/schedlint DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${staged}/_schedlint DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${staged}/schedlint.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
install(FILES schedlint.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/schedlint)
install(DIRECTORY examples charts DESTINATION ${CMAKE_INSTALL_DATADIR}/schedlint)
install(FILES README.md SECURITY.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME schedlint-${PROJECT_VERSION}-${platform})
set(CPACK_PACKAGE_CONTACT "The schedlint project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Tells whether Kubernetes workloads will get nodes")
set(CPACK_PACKAGE_DESCRIPTION "It checks manifests against a cluster snapshot, and names the line at fault.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
if(NOT SCHEDLINT_STATIC)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
