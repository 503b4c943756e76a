# What `cmake --install` and the packages hold.
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/ticksim")
set(data_dir "${CMAKE_INSTALL_DATADIR}/ticksim")

install(TARGETS ticksim EXPORT ticksim-program)
install(TARGETS ticksim_sim EXPORT ticksim-library INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT ticksim-program NAMESPACE ticksim:: DESTINATION "${package_dir}")
install(EXPORT ticksim-library NAMESPACE ticksim:: DESTINATION "${package_dir}")
install(FILES sim/api/ticksim.hpp DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/ticksim")

include(CMakePackageConfigHelpers)
write_basic_package_version_file(ticksim-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cli/packaging/ticksim-config.cmake "${PROJECT_BINARY_DIR}/ticksim-config-version.cmake"
        DESTINATION "${package_dir}")

install(DIRECTORY scenarios golden DESTINATION "${data_dir}")
install(FILES "${PROJECT_BINARY_DIR}/ticksim.schema.json" DESTINATION "${data_dir}" OPTIONAL)
install(FILES cli/completion.bash RENAME ticksim DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "ticksim maintainers")
set(CPACK_PACKAGE_DESCRIPTION "A YAML scenario goes in and a JSON trace comes out, to be held against a golden file.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libyaml-cpp-dev")
include(CPack)
