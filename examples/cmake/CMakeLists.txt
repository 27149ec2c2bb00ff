# Builds the example shaders. Touching an include rebuilds just the shaders that use it.
cmake_minimum_required(VERSION 3.21)
project(example NONE)

set(HLSLANG_PACKAGE "${CMAKE_CURRENT_SOURCE_DIR}/../.." CACHE PATH "hlslang's folder, such as node_modules/hlslang")
include("${HLSLANG_PACKAGE}/cmake/hlslang.cmake")

hlslang_add_shader(../blur.hlsl)
hlslang_add_shader(../lit.vert.hlsl)
hlslang_add_shader(../lit.frag.hlsl FLAGS -DSHADOWS=1)
