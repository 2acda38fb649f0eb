magnetar_module(core LINKS OpenSSL::Crypto utf8proc::utf8proc ${CMAKE_DL_LIBS})
target_link_options(magnetar_core INTERFACE LINKER:-u,magnetar_check_processor)
list(JOIN MAGNETAR_NUMERIC_FLAGS " " numeric_flags)
set_property(SOURCE core/cpp_compiler.cpp PROPERTY COMPILE_DEFINITIONS
  MAGNETAR_NUMERIC_FLAGS="${numeric_flags}")
set_property(SOURCE core/installation.cpp PROPERTY COMPILE_DEFINITIONS
  MAGNETAR_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" MAGNETAR_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
  MAGNETAR_COMPILER="${CMAKE_CXX_COMPILER}")
magnetar_module(json USES core)
magnetar_module(maths USES core LINKS sleef::sleef)
magnetar_module(abi USES core)
magnetar_module(reflect USES abi maths json)
magnetar_module(project USES reflect)
magnetar_module(engine USES project LINKS EnTT::EnTT $<LINK_ONLY:Threads::Threads>)
magnetar_module(expression USES core)

# Highway is used through its headers alone, for the one instruction set that Magnetar requires.
# Only its assertions, which are on in unoptimised code, need its library.
magnetar_module(batch USES expression reflect
  LINKS $<COMPILE_ONLY:hwy::hwy> $<$<CONFIG:Debug>:hwy::hwy> sleef::sleef TBB::tbb)
# Its handlers view the same bytes as whichever type an instruction needs.
target_compile_options(magnetar_batch PRIVATE -fno-strict-aliasing)
magnetar_module(query USES batch engine)

magnetar_module(blueprint/graph USES json expression)
magnetar_module(blueprint/ir USES reflect)
magnetar_module(blueprint/compiler USES graph ir LINKS magnetar::batch)
magnetar_module(blueprint/codegen USES ir)
magnetar_module(blueprint/runtime USES engine LINKS magnetar::query $<LINK_ONLY:Threads::Threads>)

magnetar_module(blueprint/vm USES ir runtime)
# Handlers view the same bytes as whichever type an instruction needs.
target_compile_options(magnetar_vm PRIVATE -fno-strict-aliasing)

magnetar_module(blueprint/native USES codegen runtime LINKS reproc++ $<LINK_ONLY:Threads::Threads>)
# Generated code calls the program's nodes directly, so the program exports its symbols.
target_link_options(magnetar_native INTERFACE -rdynamic)

magnetar_module(blueprint/kernels USES runtime batch)
magnetar_module(blueprint/vectorize USES ir kernels)

magnetar_module(blueprint/nodes USES runtime query
  LINKS sleef::sleef utf8proc::utf8proc OpenSSL::Crypto CURL::libcurl reproc++)
file(GLOB_RECURSE node_headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS
     blueprint/nodes/*.hpp)
magnetar_library(magnetar_nodes BUILT_IN NAME standard FOLDER . HEADERS ${node_headers})

magnetar_module(frame USES maths LINKS zstd::libzstd_shared)
magnetar_module(live USES project frame LINKS $<LINK_ONLY:Threads::Threads>)
magnetar_module(game USES runtime query)
magnetar_module(host USES game compiler vm native vectorize query live
  LINKS tomlplusplus::tomlplusplus reproc++)
magnetar_host_plugins()
target_compile_definitions(magnetar_host PRIVATE MAGNETAR_VERSION="${PROJECT_VERSION}")

# What embeds the engine links: graphs and the standard nodes, with no subsystem or renderer.
magnetar_shared_library(magnetar_embed NAME magnetar MODULES host WHOLE nodes LIBRARIES standard)
add_library(magnetar::embed ALIAS magnetar_embed)
if(MAGNETAR_EMBED_ONLY)
  return()
endif()

find_package(CLI11 CONFIG REQUIRED)
find_package(PNG REQUIRED GLOBAL)
find_package(SDL3 CONFIG REQUIRED)
foreach(folder IN ITEMS picture import cooking typeset renderer assets audio input physics visuals ui)
  add_subdirectory(${folder})
endforeach()

magnetar_module(playthrough USES input game)
magnetar_module(player USES playthrough renderer ui picture)
magnetar_module(apps/play USES playthrough LINKS CLI11::CLI11)
magnetar_module(image USES game kernels)
magnetar_module(apps/shipped USES image play LINKS CLI11::CLI11)
add_subdirectory(ship)
magnetar_module(watch USES host player audio)
magnetar_module(apps/cli USES ship watch play authoring LINKS CLI11::CLI11)
target_compile_definitions(magnetar_cli PRIVATE MAGNETAR_VERSION="${PROJECT_VERSION}")

magnetar_module(authoring USES live expression cooking LINKS tomlplusplus::tomlplusplus)
add_subdirectory(editor)

# What a game links: the whole engine, with the public headers alone.
add_library(magnetar_sdk INTERFACE)
add_library(magnetar::sdk ALIAS magnetar_sdk)
add_dependencies(magnetar_sdk magnetar_client_inputs magnetar_server_inputs)
set(subsystems assets audio input physics ui visuals)
magnetar_library_headers(headers standard ${subsystems})
target_include_directories(magnetar_sdk INTERFACE ${PROJECT_SOURCE_DIR}/include ${headers})
foreach(module IN ITEMS cli nodes ${subsystems})
  target_link_libraries(magnetar_sdk INTERFACE $<LINK_ONLY:magnetar::${module}>)
endforeach()
# The same for those who find the package.
magnetar_shared_library(magnetar_shared_sdk NAME magnetar-sdk
  WHOLE cli nodes ${subsystems} LIBRARIES standard ${subsystems})
add_dependencies(magnetar_shared_sdk magnetar_client_inputs magnetar_server_inputs)

add_executable(magnetar apps/magnetar.cpp)
target_link_libraries(magnetar PRIVATE magnetar::sdk)

add_executable(magnetar-merge apps/merge_driver.cpp)
target_link_libraries(magnetar-merge PRIVATE magnetar::authoring)
# Git starts it for each file, so it loads no library that it does not call.
target_link_options(magnetar-merge PRIVATE LINKER:--gc-sections,--as-needed)
add_dependencies(magnetar magnetar-merge)
