# For find_package(slangish). It gives the targets slangish::static and slangish::shared.
# SLANGISH_LIBRARY_DIR is the folder in which cargo left the libraries.

set(SLANGISH_LIBRARY_DIR "${CMAKE_CURRENT_LIST_DIR}/../../target/release" CACHE PATH "Where slangish's libraries are")
set(_slangish_static "${SLANGISH_LIBRARY_DIR}/${CMAKE_STATIC_LIBRARY_PREFIX}slangish_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(_slangish_shared "${SLANGISH_LIBRARY_DIR}/${CMAKE_SHARED_LIBRARY_PREFIX}slangish_c${CMAKE_SHARED_LIBRARY_SUFFIX}")

if(NOT EXISTS "${_slangish_static}")
    set(slangish_FOUND FALSE)
    set(slangish_NOT_FOUND_MESSAGE
        "There is no ${_slangish_static}. Run `cargo build --release -p slangish-c`, or set SLANGISH_LIBRARY_DIR.")
elseif(NOT TARGET slangish::static)
    find_package(Threads REQUIRED)
    add_library(slangish::static STATIC IMPORTED)
    set_target_properties(slangish::static PROPERTIES IMPORTED_LOCATION "${_slangish_static}")
    # What Rust's standard library needs.
    target_link_libraries(slangish::static INTERFACE
        Threads::Threads ${CMAKE_DL_LIBS} "$<IF:$<PLATFORM_ID:Windows>,ntdll;userenv;ws2_32;dbghelp,m>")

    add_library(slangish::shared SHARED IMPORTED)
    set_target_properties(slangish::shared PROPERTIES
        IMPORTED_LOCATION "${_slangish_shared}" IMPORTED_IMPLIB "${_slangish_shared}.lib" IMPORTED_NO_SONAME TRUE)

    set_target_properties(slangish::static slangish::shared PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include")
endif()
