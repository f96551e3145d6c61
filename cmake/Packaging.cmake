# What `cmake --install` and the .deb hold. No header or library is installed.
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/generated)
install(TARGETS ascdrift)
install(CODE "
  foreach(what man bash)
    execute_process(COMMAND $<TARGET_FILE:ascdrift> generate \${what} --output ${generated}/\${what}
                    COMMAND_ERROR_IS_FATAL ANY)
  endforeach()")
install(FILES ${generated}/man DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME ascdrift.1)
install(FILES ${generated}/bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME ascdrift)
install(DIRECTORY docs samples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY specs/templates DESTINATION ${CMAKE_INSTALL_DOCDIR}/specs)
install(FILES README.md README.zh.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The ascdrift maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "git, ca-certificates")
include(CPack)
