# The standard headers that nearly every file needs, parsed once.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(magnetar_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_precompile_headers(magnetar_precompiled PRIVATE
  <algorithm> <expected> <filesystem> <functional> <map> <memory> <optional> <span> <string>
  <unordered_map> <variant> <vector> <fmt/format.h>)
target_link_libraries(magnetar_precompiled PRIVATE fmt::fmt)
# A precompiled header holds absolute paths, so ccache must not hand it to another checkout.
set_property(TARGET magnetar_precompiled PROPERTY CXX_COMPILER_LAUNCHER)

# magnetar_module(FOLDER [USES module...] [LINKS library...] [PRECOMPILED target])
#
# Makes the target magnetar::<last part of FOLDER> from the sources in src/FOLDER. Its include path
# holds a link to that folder alone, so including a module that is not in USES fails to compile.
function(magnetar_module folder)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "PRECOMPILED" "USES;LINKS")
  if(NOT module_PRECOMPILED)
    set(module_PRECOMPILED magnetar_precompiled)
  endif()
  cmake_path(GET folder FILENAME name)
  set(source ${PROJECT_SOURCE_DIR}/src/${folder})
  set(include_root ${PROJECT_BINARY_DIR}/modules/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${include_root}/${parent})
  file(CREATE_LINK ${source} ${include_root}/${folder} SYMBOLIC)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${source}/*.cpp)
  add_library(magnetar_${name} STATIC ${sources} ${PROJECT_BINARY_DIR}/precompiled.cpp)
  add_library(magnetar::${name} ALIAS magnetar_${name})
  list(TRANSFORM module_USES PREPEND magnetar::)
  target_include_directories(magnetar_${name} PUBLIC ${include_root} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(magnetar_${name} PUBLIC ${module_USES} fmt::fmt PRIVATE ${module_LINKS})
  target_precompile_headers(magnetar_${name} REUSE_FROM ${module_PRECOMPILED})
endfunction()

# magnetar_subsystem(NAME [LINKS library...])
#
# A module in src/NAME that comes into a game as the library `libraries::NAME()`. The headers at the
# top of its folder hold its declarations, and those in subfolders are its own business.
function(magnetar_subsystem name)
  magnetar_module(${name} USES runtime ${ARGN})
  set(source ${PROJECT_SOURCE_DIR}/src)
  file(GLOB headers RELATIVE ${source} CONFIGURE_DEPENDS ${source}/${name}/*.hpp)
  magnetar_library(magnetar_${name} BUILT_IN NAME ${name} FOLDER ${source} HEADERS ${headers})
endfunction()

# magnetar_library_headers(OUT name...): the folders that hold <magnetar/libraries/NAME.hpp>.
function(magnetar_library_headers out)
  set(folders "")
  foreach(name IN LISTS ARGN)
    get_property(folder GLOBAL PROPERTY MAGNETAR_HEADER_OF_${name})
    list(APPEND folders ${folder})
  endforeach()
  set(${out} ${folders} PARENT_SCOPE)
endfunction()

# magnetar_shared_library(TARGET NAME name [MODULES module...] WHOLE module... LIBRARIES name...)
#
# The engine as libNAME.so, for other people's programs, which then need none of its dependencies
# to build. Nothing is left out of the WHOLE modules.
function(magnetar_shared_library target)
  cmake_parse_arguments(PARSE_ARGV 1 shared "" "NAME" "MODULES;WHOLE;LIBRARIES")
  add_library(${target} SHARED ${PROJECT_BINARY_DIR}/precompiled.cpp)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${shared_NAME} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  foreach(module IN LISTS shared_MODULES shared_WHOLE)
    target_link_libraries(${target} PRIVATE magnetar::${module})
  endforeach()
  list(TRANSFORM shared_WHOLE REPLACE "(.+)" "$<TARGET_FILE:magnetar_\\1>")
  list(JOIN shared_WHOLE "," archives)
  target_link_options(${target} PRIVATE
    LINKER:-Bsymbolic-functions,--whole-archive,${archives},--no-whole-archive)

  magnetar_library_headers(headers ${shared_LIBRARIES})
  target_include_directories(${target} INTERFACE ${PROJECT_SOURCE_DIR}/include ${headers})
  target_compile_features(${target} INTERFACE cxx_std_23)
  target_compile_options(${target} INTERFACE ${MAGNETAR_NUMERIC_FLAGS})
  # Generated code calls the program's own nodes.
  target_link_options(${target} INTERFACE -rdynamic)
endfunction()

# magnetar_linked_by(TARGET OUT): the names of all that TARGET links, directly or not, apart by spaces.
function(magnetar_linked_by target out)
  set(seen "")
  set(left ${target})
  while(left)
    list(POP_FRONT left next)
    string(REGEX REPLACE "\\$<LINK_ONLY:|>" "" next "${next}")
    string(REPLACE "magnetar::" "magnetar_" next "${next}")
    if(next IN_LIST seen OR next MATCHES "^::@")
      continue()
    endif()
    list(APPEND seen "${next}")
    if(next MATCHES "^magnetar_")
      get_property(own TARGET ${next} PROPERTY LINK_LIBRARIES)
      get_property(passed_on TARGET ${next} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND left ${own} ${passed_on})
    endif()
  endwhile()
  list(JOIN seen " " names)
  set(${out} "${names}" PARENT_SCOPE)
endfunction()
