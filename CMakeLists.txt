# SPDX-License-Identifier: GPL-2.0-or-later

if(COMMAND build_lib)
  # The repository is contrib/sew in an ns-3 tree, which reads the dependencies from this file.
  set(sew_ns3_libraries ${libcore} ${libnetwork} ${libbridge} ${libenergy} ${libinternet} ${libmobility}
    ${libpoint-to-point} ${libpropagation} ${libtraffic-control} ${libwifi})
  include(contrib/sew/cmake/in-tree.cmake)
  return()
endif()

cmake_minimum_required(VERSION 3.21)
project(sew CXX)

option(SEW_TESTS "Build the tests and benchmarks" OFF)
option(SEW_PYTHON "Build the Python module, as pip does" OFF)
option(SEW_WERROR "Treat compiler warnings as errors" OFF)
if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
elseif(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_compile_options(-Wall -Wextra -Wpedantic $<$<BOOL:${SEW_WERROR}>:-Werror>)

include(contrib/sew/cmake/standalone.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON) # another project builds what it links
  return()
endif()

include(contrib/sew/cmake/install.cmake)
if(SEW_PYTHON)
  add_subdirectory(contrib/sew/python)
endif()
add_subdirectory(examples)

file(GLOB scratch_sources CONFIGURE_DEPENDS scratch/*.cc)
foreach(source ${scratch_sources})
  sew_add_script(${source} scratch)
endforeach()

if(SEW_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
