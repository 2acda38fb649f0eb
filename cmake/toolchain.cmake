set(MAGNETAR_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize lists them")
option(MAGNETAR_FUZZ "Build with the coverage that guides libFuzzer" OFF)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "Magnetar's own source needs Clang 22 or newer, not ${CMAKE_CXX_COMPILER_ID} "
    "${CMAKE_CXX_COMPILER_VERSION}. ${PROJECT_SOURCE_DIR}/docs/install.md says how to get it.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Asserts guard our own bugs, and stay on.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_LINKER_TYPE MOLD)
  set(strictness -Werror)
else()
  # A newer compiler's warnings must not stop someone else's build.
  set(strictness -w)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    add_compile_options(-O2)
  endif()
endif()

# Flags that decide results. Generated code is built with the same ones.
set(MAGNETAR_NUMERIC_FLAGS -march=x86-64-v3 -ffp-contract=off -fno-math-errno)

add_compile_options(${MAGNETAR_NUMERIC_FLAGS} -Wall -Wextra -Wshadow ${strictness}
                    -Wno-missing-designated-field-initializers -Wno-missing-field-initializers
                    "SHELL:-Xclang -fno-pch-timestamp")
# The Python module is a shared library of the same objects. A precompiled header is only good for
# code with its own setting, so programs get it too.
add_compile_options(-fPIC -fno-semantic-interposition)
add_link_options(LINKER:--build-id)

if(MAGNETAR_SANITIZE)
  set(sanitizers -fsanitize=${MAGNETAR_SANITIZE} -fno-sanitize-recover=all)
  add_compile_options(-O1 -gline-tables-only ${sanitizers})
  add_link_options(-fsanitize=${MAGNETAR_SANITIZE})
  # Generated code is checked too.
  list(APPEND MAGNETAR_NUMERIC_FLAGS ${sanitizers})
endif()
if(MAGNETAR_FUZZ)
  # The library's own checks see an index that is past the size but within the capacity.
  add_compile_options(-fsanitize=fuzzer-no-link -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE} base_dir=${PROJECT_SOURCE_DIR} compiler_check=content
      sloppiness=pch_defines,time_macros,include_file_mtime,include_file_ctime)
endif()
