# magnetar_library(TARGET NAME name FOLDER folder HEADERS header...)
#
# Gives TARGET its entry point, `magnetar::libraries::NAME()` in <magnetar/libraries/NAME.hpp>, which
# returns all that the headers declare. They are named from FOLDER, as generated code includes them.
function(magnetar_library target)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "NAME;FOLDER" "HEADERS")
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${library_NAME}_library)
  file(REAL_PATH ${library_FOLDER} library_FOLDER)

  set(includes "")
  foreach(header IN LISTS library_HEADERS)
    string(APPEND includes
      "#define MAGNETAR_HEADER \"${header}\"\n#include \"${library_FOLDER}/${header}\"\n"
      "#undef MAGNETAR_HEADER\n")
  endforeach()

  file(CONFIGURE OUTPUT ${generated}/magnetar/libraries/${library_NAME}.hpp @ONLY CONTENT [=[
#pragma once

#include <magnetar/detail/declarations.hpp>

namespace magnetar::libraries {
Library @library_NAME@();
}
]=])
  file(CONFIGURE OUTPUT ${generated}/entry_point.cpp @ONLY CONTENT [=[
#include <magnetar/detail/entry_point.hpp>
#include <magnetar/libraries/@library_NAME@.hpp>

@includes@
magnetar::Library magnetar::libraries::@library_NAME@() {
  Library library{"@library_NAME@", {R"folder(@library_FOLDER@)folder"}};
  for (const auto declare : detail::gathered()) declare(library);
  return library;
}
]=])
  target_sources(${target} PRIVATE ${generated}/entry_point.cpp)
  target_include_directories(${target} PUBLIC ${generated})
endfunction()
