file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(MAGNETAR_FUZZ)
  # Random programs are among the seeds.
  file(GLOB random_programs CONFIGURE_DEPENDS ../differential/*.cpp)
  list(FILTER random_programs EXCLUDE REGEX "(_test|/search|/story)\\.cpp$")
  add_executable(magnetar_fuzz ${sources} ${random_programs})

  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir
    OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_library(MAGNETAR_LIBFUZZER clang_rt.fuzzer_no_main-x86_64
    PATHS ${resources}/lib/linux NO_DEFAULT_PATH REQUIRED)
  target_link_libraries(magnetar_fuzz PRIVATE ${MAGNETAR_LIBFUZZER})
else()
  # Nothing builds this. It puts the sources in the compilation database, for lint.
  add_library(magnetar_fuzz OBJECT EXCLUDE_FROM_ALL ${sources})
endif()

target_link_libraries(magnetar_fuzz PRIVATE tests_support magnetar::audio magnetar::authoring
  magnetar::import magnetar::input magnetar::physics magnetar::query)
target_compile_options(magnetar_fuzz PRIVATE ${test_options})
target_precompile_headers(magnetar_fuzz REUSE_FROM tests_precompiled)
