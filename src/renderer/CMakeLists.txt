magnetar_module(renderer USES frame typeset LINKS SDL3::SDL3 ${CMAKE_DL_LIBS})

find_program(GLSLC glslc REQUIRED)
set(compiled ${CMAKE_CURRENT_BINARY_DIR}/shaders)
file(MAKE_DIRECTORY ${compiled})
file(GLOB shared_shader_code CONFIGURE_DEPENDS shaders/*.glsl)
set(definitions "")

# Compiles shaders/FILE, with any further flags, into `spirv::NAME` of gpu/shaders.cpp.
macro(magnetar_shader name file)
  add_custom_command(OUTPUT ${compiled}/${name}.inc
    COMMAND ${GLSLC} -O -Werror --target-env=vulkan1.0 -mfmt=c ${ARGN}
            ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${file} -o ${compiled}/${name}.inc
    DEPENDS shaders/${file} ${shared_shader_code} VERBATIM)
  target_sources(magnetar_renderer PRIVATE ${compiled}/${name}.inc)
  string(APPEND definitions
    "static const std::uint32_t ${name}_words[] =\n#include \"${name}.inc\"\n;\n"
    "extern const std::span<const std::uint32_t> ${name}{${name}_words};\n")
endmacro()

foreach(name IN ITEMS caster line mesh overlay particle screen widget)
  magnetar_shader(${name}_vertex ${name}.vert)
endforeach()
foreach(name IN ITEMS caster mesh)
  magnetar_shader(skinned_${name}_vertex ${name}.vert -DSKINNED)
endforeach()
foreach(name IN ITEMS bloom_down bloom_up caster line mesh overlay particle sky tone widget)
  magnetar_shader(${name}_fragment ${name}.frag)
endforeach()

file(CONFIGURE OUTPUT ${compiled}/spirv.cpp @ONLY CONTENT [=[
#include <cstdint>
#include <span>
namespace magnetar::renderer::spirv {
@definitions@}
]=])
target_sources(magnetar_renderer PRIVATE ${compiled}/spirv.cpp)
