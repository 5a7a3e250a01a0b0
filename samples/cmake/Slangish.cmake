# slangish_add_shaders(<target> SOURCES <file>... [OUTPUT_DIRECTORY <folder>]
#                      [INCLUDE_DIRECTORIES <folder>...] [DEFINES <name=value>...] [FLAGS <flag>...])
#
# Adds a target that compiles each source to SPIR-V, and again when any file that it includes or imports changes.
# `post/blur.slang` gives `post/blur.spv` under the output directory, which is `<target>` in the build tree by default.
cmake_minimum_required(VERSION 3.21)
find_program(SLANGISH_EXECUTABLE slangish REQUIRED)

function(slangish_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "OUTPUT_DIRECTORY" "SOURCES;INCLUDE_DIRECTORIES;DEFINES;FLAGS")
    if(NOT ARG_OUTPUT_DIRECTORY)
        set(ARG_OUTPUT_DIRECTORY "${target}")
    endif()
    cmake_path(ABSOLUTE_PATH ARG_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    list(TRANSFORM ARG_DEFINES PREPEND -D)
    foreach(folder IN LISTS ARG_INCLUDE_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH folder)
        list(APPEND ARG_FLAGS "-I${folder}")
    endforeach()

    set(outputs)
    foreach(source IN LISTS ARG_SOURCES)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
        string(REPLACE "../" "__/" name "${name}")
        string(REGEX REPLACE "\\.slang$" "" name "${name}")
        set(output "${ARG_OUTPUT_DIRECTORY}/${name}.spv")
        cmake_path(GET output PARENT_PATH folder)
        add_custom_command(
            OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
            COMMAND "${SLANGISH_EXECUTABLE}" compile "${source}" ${ARG_DEFINES} ${ARG_FLAGS} -o "${output}" -depfile "${output}.d"
            DEPENDS "${source}" "${SLANGISH_EXECUTABLE}"
            DEPFILE "${output}.d"
            COMMENT "Compiling shader ${name}"
            VERBATIM)
        list(APPEND outputs "${output}")
    endforeach()
    add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()
