# Embeds the pipeline's templates as a table of paths and texts. The Ascend targets take their build
# files and their example from examples/, so that there is one copy of each.

set(template_table "")

# Adds the files of `directory` that match a pattern, below `prefix`.
function(add_templates prefix directory)
  foreach(pattern IN LISTS ARGN)
    set(root ${PROJECT_SOURCE_DIR}/${directory})
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${root} ${root}/${pattern})
    list(FILTER names EXCLUDE REGEX "(^build/|__pycache__)")
    if(NOT names)
      message(FATAL_ERROR "the pipeline needs ${directory}/${pattern}")
    endif()
    foreach(name IN LISTS names)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${name})
      file(READ ${root}/${name} text)
      # The example's only operator is the whole package.
      string(REPLACE "_sqrt.py" "__init__.py" name ${name})
      string(APPEND template_table "{\"${prefix}${name}\", {R\"embedded(${text})embedded\"}},\n")
    endforeach()
  endforeach()
  set(template_table "${template_table}" PARENT_SCOPE)
endfunction()

add_templates("" src/pipeline/templates *.md)
add_templates(cpu/ src/pipeline/cpu *)
add_templates(ascend-c/scaffold/ examples/direct_launch_example
              build.sh setup.py cann_bench/__init__.py csrc/common/*.h)
add_templates(ascend-c/example/ examples/direct_launch_example csrc/ops/sqrt/*)
add_templates(triton-ascend/scaffold/ examples/triton_ascend_example
              build.sh setup.py cann_bench/_grid.py)
add_templates(triton-ascend/example/ examples/triton_ascend_example cann_bench/_sqrt.py)
add_templates(tilelang/scaffold/ examples/tilelang_cann_example
              build.sh setup.py cann_bench/_launch.py)
add_templates(tilelang/example/ examples/tilelang_cann_example cann_bench/_sqrt.py)

file(CONFIGURE OUTPUT generated/pipeline_templates.inc CONTENT "@template_table@" @ONLY)
target_include_directories(kb_pipeline PRIVATE ${PROJECT_BINARY_DIR}/generated)
