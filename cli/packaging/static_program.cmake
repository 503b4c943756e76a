# CPack runs this before it packs. The .tar.gz gets the program that needs no shared library.
if(CPACK_GENERATOR STREQUAL "TGZ")
  execute_process(COMMAND "${CPACK_TICKSIM_CMAKE}" --build "${CPACK_TICKSIM_BUILD}" --target ticksim_static
                  COMMAND_ERROR_IS_FATAL ANY)
  file(COPY_FILE "${CPACK_TICKSIM_BUILD}/cli/ticksim_static" "${CPACK_TEMPORARY_DIRECTORY}/bin/ticksim")
endif()
