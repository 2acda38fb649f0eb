find_package(OpenAL CONFIG REQUIRED)

# libsndfile comes with no CMake config.
find_path(SNDFILE_INCLUDE_FOLDER sndfile.h REQUIRED)
find_library(SNDFILE_LIBRARY sndfile REQUIRED)
add_library(sndfile SHARED IMPORTED)
set_target_properties(sndfile PROPERTIES
  IMPORTED_LOCATION ${SNDFILE_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${SNDFILE_INCLUDE_FOLDER})

magnetar_subsystem(audio LINKS OpenAL::OpenAL sndfile ${CMAKE_DL_LIBS})
