# SPDX-License-Identifier: GPL-2.0-or-later

# Builds the module and its command against an installed ns-3.

find_package(Boost 1.71 REQUIRED CONFIG)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(xsimd REQUIRED)
find_path(SEW_DATE_INCLUDE_DIR date/date.h REQUIRED)

# Debian's ns3Config.cmake fails without packages that libns3-dev does not depend on, so only the
# version is taken from it.
find_path(SEW_NS3_INCLUDE_DIR ns3/simulator.h REQUIRED)
get_filename_component(prefix ${SEW_NS3_INCLUDE_DIR} DIRECTORY)
find_file(SEW_NS3_VERSION_FILE cmake/ns3/ns3ConfigVersion.cmake REQUIRED
  HINTS ${prefix} PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib)
file(STRINGS ${SEW_NS3_VERSION_FILE} line REGEX "set.PACKAGE_VERSION " LIMIT_COUNT 1)
string(REGEX MATCH "3[.0-9]*" sew_ns3_version "${line}")
foreach(module core network bridge energy internet mobility point-to-point propagation
               traffic-control wifi applications csma flow-monitor)
  set(name ns${sew_ns3_version}-${module})
  find_library(SEW_NS3_${module} NAMES ns3-${module} ${name} ${name}-optimized ${name}-default
    HINTS ${prefix}/lib REQUIRED)
  list(APPEND sew_ns3_libraries ${SEW_NS3_${module}})
endforeach()

# Our code is C++17, but each ns-3's headers need the standard that it was written in.
if(sew_ns3_version VERSION_LESS 3.41)
  set(CMAKE_CXX_STANDARD 17)
elseif(sew_ns3_version VERSION_LESS 3.46)
  set(CMAKE_CXX_STANDARD 20)
else()
  set(CMAKE_CXX_STANDARD 23)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)

# Public headers are reached as ns3/sew-NAME.h, as in a tree.
set(sew_include_dir ${PROJECT_BINARY_DIR}/include)
set(module_header "")
foreach(header ${sew_headers})
  get_filename_component(name ${header} NAME)
  file(CONFIGURE OUTPUT ${sew_include_dir}/ns3/${name}
    CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${header}\"\n" @ONLY)
  string(APPEND module_header "#include \"ns3/${name}\"\n")
endforeach()
file(CONFIGURE OUTPUT ${sew_include_dir}/ns3/sew-module.h CONTENT "${module_header}" @ONLY)

set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # for an ns-3 outside the system's folders
add_library(sew SHARED ${sew_sources})
sew_compile(sew)
sew_add_learners(sew ${sew_include_dir})
set_target_properties(sew PROPERTIES OUTPUT_NAME ns3-sew)
add_library(sew::sew ALIAS sew)
target_compile_features(sew PUBLIC cxx_std_${CMAKE_CXX_STANDARD})
target_include_directories(sew PUBLIC $<BUILD_INTERFACE:${sew_include_dir}>)
target_include_directories(sew SYSTEM PUBLIC ${SEW_NS3_INCLUDE_DIR})
target_include_directories(sew SYSTEM PRIVATE ${SEW_DATE_INCLUDE_DIR})
target_link_libraries(sew
  PUBLIC ${sew_ns3_libraries} Boost::headers nlohmann_json::nlohmann_json
  PRIVATE ZLIB::ZLIB)
target_link_options(sew PRIVATE LINKER:-Bsymbolic-functions)
target_compile_definitions(sew PRIVATE NS3_LOG_ENABLE)
target_compile_options(sew PRIVATE -fno-plt -fvisibility-inlines-hidden)

add_executable(sew-cli ${sew_cli_sources})
sew_compile(sew-cli)
target_include_directories(sew-cli PRIVATE ${sew_dir})
set_target_properties(sew-cli PROPERTIES OUTPUT_NAME sew)
target_link_libraries(sew-cli PRIVATE sew SQLite::SQLite3 ${CMAKE_DL_LIBS})

include(${CMAKE_CURRENT_LIST_DIR}/onnx.cmake)
sew_add_onnx(${sew_include_dir})
include(${CMAKE_CURRENT_LIST_DIR}/measure.cmake)
sew_add_measure(${sew_include_dir})
include(${CMAKE_CURRENT_LIST_DIR}/mpi.cmake)
sew_add_mpi()

# sew_add_script(SOURCE FOLDER) builds a scenario script as FOLDER/NAME in the build folder.
function(sew_add_script source folder)
  get_filename_component(name ${source} NAME_WLE)
  string(REGEX REPLACE "[^A-Za-z0-9_.+-]" "_" target ${folder}-${name})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE sew)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
endfunction()
