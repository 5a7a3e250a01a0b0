cmake_minimum_required(VERSION 3.21)
project(hosts C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-g -Werror -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wcast-qual -Wundef
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    "$<$<COMPILE_LANG_AND_ID:C,GNU>:-fanalyzer>"
    "$<$<COMPILE_LANGUAGE:CXX>:-Wold-style-cast>"
    -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)

find_package(slangish REQUIRED)
find_package(Threads REQUIRED)
foreach(kind static shared)
    add_executable(c_${kind} requests.c)
    target_link_libraries(c_${kind} slangish::${kind})
    add_executable(cpp_${kind} threads.cpp)
    target_link_libraries(cpp_${kind} slangish::${kind} Threads::Threads)
endforeach()

add_subdirectory("${MANUAL}" manual)
