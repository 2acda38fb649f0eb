include(${CMAKE_CURRENT_LIST_DIR}/plugin/plugin.cmake)

# Tells the host its ABI, and has each program that links it offer the whole public API.
function(magnetar_host_plugins)
  magnetar_digest_of_headers(digest)
  set_property(SOURCE host/plugin/plugin_library.cpp PROPERTY COMPILE_DEFINITIONS
    MAGNETAR_DIGEST_OF_HEADERS=${digest})

  # A linker would leave out the files that only a plugin calls.
  set(archives core maths reflect engine batch query game host)
  list(TRANSFORM archives REPLACE "(.+)" "$<TARGET_FILE:magnetar_\\1>")
  target_link_options(magnetar_host INTERFACE LINKER:--whole-archive ${archives} LINKER:--no-whole-archive)
endfunction()
