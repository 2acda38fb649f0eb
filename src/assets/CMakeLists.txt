magnetar_subsystem(assets frame LINKS reproc++ ${CMAKE_DL_LIBS} $<LINK_ONLY:Threads::Threads>)

set_property(SOURCE cooking/cooker.cpp PROPERTY COMPILE_DEFINITIONS
  MAGNETAR_COOKER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/magnetar-cook")

# Whatever links the subsystem has the cooker built too.
add_library(magnetar_with_cooker INTERFACE)
add_dependencies(magnetar_with_cooker magnetar-cook)
target_link_libraries(magnetar_assets INTERFACE magnetar_with_cooker)
