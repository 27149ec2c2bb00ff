# Compiles shaders through the resident compiler, and again whenever a file that they include changes.
#
#   hlslang_add_shader(SOURCE [OUTPUT file] [TARGET name] [FLAGS flag...])
#
# OUTPUT is by default the source's name with .spv for its last extension, in the current binary folder. TARGET, by
# default `shaders`, gets the output as a dependency. If it does not exist, it is made and added to `all`.
include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "hlslang needs CMake 3.21, which reads depfiles with every generator")
endif()

function(hlslang_add_shader source)
  cmake_parse_arguments(PARSE_ARGV 1 shader "" "OUTPUT;TARGET" "FLAGS")
  if(DEFINED shader_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "hlslang_add_shader: put FLAGS before ${shader_UNPARSED_ARGUMENTS}")
  endif()
  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  if(NOT DEFINED shader_OUTPUT)
    cmake_path(GET source STEM LAST_ONLY name)
    set(shader_OUTPUT "${name}.spv")
  endif()
  cmake_path(ABSOLUTE_PATH shader_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  if(NOT DEFINED shader_TARGET)
    set(shader_TARGET shaders)
  endif()

  cmake_path(SET dist NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../dist")
  if(CMAKE_HOST_UNIX)
    set(compiler "${dist}/hlslangd.sh")
  else()
    find_program(HLSLANG_NODE node REQUIRED)
    set(compiler "${HLSLANG_NODE}" "${dist}/hlslangd.cjs")
  endif()

  # The client names the compiler's build, so an upgrade of the package compiles everything again.
  add_custom_command(
    OUTPUT "${shader_OUTPUT}"
    COMMAND ${compiler} ${shader_FLAGS} "${source}" -o "${shader_OUTPUT}" --depfile "${shader_OUTPUT}.d"
    DEPENDS "${source}" "${dist}/hlslangd.cjs"
    DEPFILE "${shader_OUTPUT}.d"
    VERBATIM)
  if(NOT TARGET "${shader_TARGET}")
    add_custom_target("${shader_TARGET}" ALL)
  endif()
  # A rule is seen only by the targets of its own folder, so a target from another gets it through one made here.
  get_target_property(home "${shader_TARGET}" BINARY_DIR)
  set(holder "${shader_TARGET}")
  if(NOT home STREQUAL CMAKE_CURRENT_BINARY_DIR)
    file(RELATIVE_PATH place "${CMAKE_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
    string(MAKE_C_IDENTIFIER "${shader_TARGET}_in_${place}" holder)
    if(NOT TARGET "${holder}")
      add_custom_target("${holder}")
      add_dependencies("${shader_TARGET}" "${holder}")
    endif()
  endif()
  set_property(TARGET "${holder}" APPEND PROPERTY SOURCES "${shader_OUTPUT}")
endfunction()
