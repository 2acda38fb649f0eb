find_package(Jolt CONFIG REQUIRED GLOBAL)

# The packaged library has no profiler, debug drawing or asserts, whatever its config says. NDEBUG
# would turn off our own asserts, and our flags already imply its options.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX "[$<>]")
set_target_properties(Jolt::Jolt PROPERTIES
  INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG"
  INTERFACE_COMPILE_OPTIONS "")

magnetar_subsystem(physics assets LINKS Jolt::Jolt)

# Jolt has no run-time type information, so neither can our classes whose base is defined inside it.
set_source_files_properties(jolt/jobs.cpp simulation/bodies.cpp PROPERTIES
  COMPILE_OPTIONS -fno-rtti SKIP_PRECOMPILE_HEADERS ON)
