# SPDX-License-Identifier: GPL-2.0-or-later

# Builds the module and its command in an ns-3 source tree. It never stops the tree's configuration.

get_filename_component(sew_folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
find_package(Boost 1.71 QUIET CONFIG)
find_package(nlohmann_json 3.9 QUIET)
find_package(ZLIB QUIET)
find_library(SEW_SQLITE_LIBRARY sqlite3)
find_package(Eigen3 3.4 QUIET NO_MODULE)
find_package(xsimd QUIET)
find_path(SEW_DATE_INCLUDE_DIR date/date.h)
if(NOT sew_folder STREQUAL "sew")
  message(${HIGHLIGHTED_STATUS} "Skipping sew: rename contrib/${sew_folder} to contrib/sew")
  return()
elseif(NOT Boost_FOUND OR NOT nlohmann_json_FOUND OR NOT ZLIB_FOUND OR NOT TARGET Eigen3::Eigen
       OR NOT xsimd_FOUND OR NOT SEW_SQLITE_LIBRARY OR NOT SEW_DATE_INCLUDE_DIR)
  message(${HIGHLIGHTED_STATUS} "Skipping sew: it needs libboost-dev, libeigen3-dev, libxsimd-dev, "
    "libhowardhinnant-date-dev, libsqlite3-dev, nlohmann-json3-dev and zlib1g-dev")
  return()
endif()

# 5G-LENA is named here and not in CMakeLists.txt, where ns-3 would take it for a requirement.
if(nr IN_LIST ns3-all-enabled-modules)
  set(sew_has_nr ON)
  list(APPEND sew_ns3_libraries ${libnr})
endif()

set(sew_ns3_version ${NS3_VER})
include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)
get_target_property(sew_json_includes nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
include_directories(SYSTEM ${Boost_INCLUDE_DIRS} ${sew_json_includes} ${ZLIB_INCLUDE_DIRS}
  ${SEW_DATE_INCLUDE_DIR})

# ns-3 keeps the link to a header that has moved, which would break the build after an update.
file(GLOB sew_links ${CMAKE_HEADER_OUTPUT_DIRECTORY}/sew-*.h)
foreach(link ${sew_links})
  set(target ${link})
  if(NOT IS_SYMLINK ${link})
    file(STRINGS ${link} line LIMIT_COUNT 1 REGEX "^#include \"/")
    string(REGEX REPLACE "^#include \"(.*)\"$" "\\1" target "${line}")
  endif()
  if(target AND NOT EXISTS "${target}")
    file(REMOVE ${link})
  endif()
endforeach()

build_lib(
  LIBNAME sew
  SOURCE_FILES ${sew_sources}
  HEADER_FILES ${sew_headers}
  LIBRARIES_TO_LINK ${sew_ns3_libraries} ${ZLIB_LIBRARIES}
  TEST_SOURCES ${sew_dir}/test/sew-test-suite.cc
)
if(TARGET ${libsew}-obj)
  sew_compile(${libsew}-obj)
else()
  sew_compile(${libsew})
endif()

sew_add_learners(${libsew} ${CMAKE_OUTPUT_DIRECTORY}/include)

build_exec(
  EXECNAME sew-cli
  SOURCE_FILES ${sew_cli_sources}
  LIBRARIES_TO_LINK ${libsew} ${sew_ns3_libraries} ${SEW_SQLITE_LIBRARY} ${CMAKE_DL_LIBS}
  EXECUTABLE_DIRECTORY_PATH ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/contrib/sew
)
sew_compile(sew-cli)
target_include_directories(sew-cli PRIVATE ${sew_dir})
include(${CMAKE_CURRENT_LIST_DIR}/onnx.cmake)
sew_add_onnx(${CMAKE_OUTPUT_DIRECTORY}/include)
include(${CMAKE_CURRENT_LIST_DIR}/measure.cmake)
sew_add_measure(${CMAKE_OUTPUT_DIRECTORY}/include)
include(${CMAKE_CURRENT_LIST_DIR}/mpi.cmake)
sew_add_mpi()

# The launcher finds each program through a file, since ns-3 puts version and profile in its name.
file(GENERATE OUTPUT sew-cli.path CONTENT $<TARGET_FILE:sew-cli>)
file(GLOB sew_scripts CONFIGURE_DEPENDS scratch/*.cc examples/*.cc ${sew_dir}/examples/*.cc)
list(REMOVE_DUPLICATES sew_scripts)
foreach(module applications csma flow-monitor)
  if(module IN_LIST ns3-all-enabled-modules)
    list(APPEND sew_script_libraries ${lib${module}})
  endif()
endforeach()
foreach(source ${sew_scripts})
  string(REGEX REPLACE ".*/([^/]+)/([^/]+)\\.cc" "sew-\\1-\\2" target ${source})
  string(REGEX REPLACE "[^A-Za-z0-9_.+-]" "_" target ${target})
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${target} ${libsew} ${sew_script_libraries})
  file(GENERATE OUTPUT ${target}.path CONTENT $<TARGET_FILE:${target}>)
endforeach()
