# magnetar_library(TARGET NAME name FOLDER folder HEADERS header...)
#
# Gives TARGET its entry point, `magnetar::libraries::NAME()` in <magnetar/libraries/NAME.hpp>, which
# returns all that the headers declare. They are named from FOLDER, as generated code includes them.
function(magnetar_library target)
  cmake_parse_arguments(PARSE_ARGV 1 library "BUILT_IN" "NAME;FOLDER" "HEADERS")
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${library_NAME}_library)
  cmake_path(ABSOLUTE_PATH library_FOLDER NORMALIZE)
  string(REGEX REPLACE "/$" "" library_FOLDER ${library_FOLDER})

  # The compiler follows links before it goes up. Real paths serve nothing else here, since a link
  # may stand for one that CMake cannot hold.
  file(REAL_PATH ${CMAKE_CURRENT_BINARY_DIR} real_build)
  file(REAL_PATH ${library_FOLDER} real_folder)
  file(RELATIVE_PATH relative_folder "${real_build}/${library_NAME}_library" "${real_folder}")

  # A file for each header, so that changing one does not compile them all again.
  set(prototypes "")
  set(calls "")
  foreach(header IN LISTS library_HEADERS)
    string(MAKE_C_IDENTIFIER "${library_NAME}_${header}" part)
    string(MD5 digest "${header}")
    string(SUBSTRING ${digest} 0 6 digest)
    string(APPEND part _${digest})
    file(CONFIGURE OUTPUT ${generated}/${part}.cpp @ONLY CONTENT [=[
#define MAGNETAR_HEADER "@header@"
#include <magnetar/detail/entry_point.hpp>
#include "@relative_folder@/@header@"
void declare_@part@(magnetar::Library& library) {
  for (const auto declare : magnetar::detail::gathered()) declare(library);
}
]=])
    target_sources(${target} PRIVATE ${generated}/${part}.cpp)
    # A shipped game calls only those that it needs.
    set_property(TARGET ${target} APPEND PROPERTY MAGNETAR_PARTS "${header} declare_${part}")
    string(APPEND prototypes "void declare_${part}(magnetar::Library&);\n")
    string(APPEND calls "  declare_${part}(library);\n")
  endforeach()
  file(CONFIGURE OUTPUT ${generated}/magnetar/libraries/${library_NAME}.hpp @ONLY CONTENT [=[
#pragma once

#include <magnetar/detail/declarations.hpp>

namespace magnetar::libraries {
Library @library_NAME@();
}
]=])
  # The engine finds its own headers, wherever it is installed.
  set(folders "R\"folder(${library_FOLDER})folder\"")
  if(library_BUILT_IN)
    set(folders "")
    set_property(GLOBAL PROPERTY MAGNETAR_HEADER_OF_${library_NAME} ${generated})
  endif()
  file(CONFIGURE OUTPUT ${generated}/entry_point.cpp @ONLY CONTENT [=[
#include <magnetar/libraries/@library_NAME@.hpp>

@prototypes@
magnetar::Library magnetar::libraries::@library_NAME@() {
  Library library{"@library_NAME@", {@folders@}};
@calls@  return library;
}
]=])
  target_sources(${target} PRIVATE ${generated}/entry_point.cpp)
  target_include_directories(${target} PUBLIC ${generated})
endfunction()
