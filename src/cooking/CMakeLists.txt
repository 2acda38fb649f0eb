magnetar_module(cooking USES frame LINKS reproc++ ${CMAKE_DL_LIBS} $<LINK_ONLY:Threads::Threads>)

set_property(SOURCE cooker.cpp PROPERTY COMPILE_DEFINITIONS
  MAGNETAR_COOKER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/magnetar-cook")
add_dependencies(magnetar_cooking magnetar-cook)
