# Builds the example shaders. Touching an include rebuilds just the shaders that use it.
cmake_minimum_required(VERSION 3.20)
project(shaders NONE)

find_program(HLSLANG hlslang REQUIRED)

function(add_shader source)
  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  cmake_path(GET source STEM LAST_ONLY name)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}.spv")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${HLSLANG}" "${source}" -o "${output}" --depfile "${output}.d" ${ARGN}
    DEPENDS "${source}"
    DEPFILE "${output}.d"
    VERBATIM)
  add_custom_target("${name}" ALL DEPENDS "${output}")
endfunction()

add_shader(../blur.hlsl)
add_shader(../lit.vert.hlsl)
add_shader(../lit.frag.hlsl -DSHADOWS=1)
