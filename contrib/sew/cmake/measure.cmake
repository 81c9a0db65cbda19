# SPDX-License-Identifier: GPL-2.0-or-later

sew_add_files(sew_measure measure
  cut-network jpeg labels measure-main measure-store measurer model-file network-output picture
  scoring tensor-codec thread-loop trial-bench trial-record)

# sew_add_measure(INCLUDE_DIR) adds sew-measure, which runs networks on images, if sew-onnx and its
# other libraries are there. It does not link ns-3. ONNX Runtime may be in the system, in the folder
# that SEW_ONNXRUNTIME names, or in onnxruntime/ in the build folder, where ./sew puts it.
function(sew_add_measure include_dir)
  set(runtime $ENV{SEW_ONNXRUNTIME} ${CMAKE_BINARY_DIR}/onnxruntime)
  find_path(SEW_ORT_INCLUDE_DIR onnxruntime_cxx_api.h HINTS ${runtime}
    PATH_SUFFIXES include include/onnxruntime include/onnxruntime/core/session onnxruntime)
  find_library(SEW_ORT_LIBRARY onnxruntime HINTS ${runtime} PATH_SUFFIXES lib)
  find_path(SEW_OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
  set(libraries)
  foreach(name exif opencv_core opencv_imgproc png sqlite3 turbojpeg zstd)
    find_library(SEW_${name}_LIBRARY ${name})
    list(APPEND libraries ${SEW_${name}_LIBRARY})
  endforeach()
  if(NOT (TARGET sew-onnx AND SEW_ORT_INCLUDE_DIR AND SEW_ORT_LIBRARY AND SEW_OPENCV_INCLUDE_DIR)
     OR libraries MATCHES NOTFOUND)
    message(STATUS "sew: no `sew measure`, which needs ONNX Runtime; see doc/measuring.md")
    return()
  endif()
  set(shared model/dnn/sew-codec model/io/sew-error model/io/output/sew-atomic-file
    model/io/output/sew-temporary model/io/text/sew-line-reader model/io/text/sew-quantity
    onnx/sew-onnx-graph onnx/sew-onnx-node onnx/sew-onnx-tensor sweep/sew-progress)
  list(TRANSFORM shared REPLACE "(.+)" "${sew_dir}/\\1.cc")
  add_executable(sew-measure ${sew_measure_sources} ${shared})
  sew_compile(sew-measure)
  get_target_property(folder sew-cli RUNTIME_OUTPUT_DIRECTORY)
  set_target_properties(sew-measure PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
  target_compile_definitions(sew-measure PRIVATE ONNX_ML=1 ONNX_NAMESPACE=onnx)
  target_include_directories(sew-measure PRIVATE ${include_dir} ${sew_dir})
  target_include_directories(sew-measure SYSTEM PRIVATE
    ${SEW_ONNX_INCLUDE_DIR} ${SEW_ORT_INCLUDE_DIR} ${SEW_OPENCV_INCLUDE_DIR})
  find_package(Protobuf QUIET)
  find_package(Threads QUIET)
  target_link_libraries(sew-measure PRIVATE ${SEW_ORT_LIBRARY} ${SEW_ONNX_PROTO_LIBRARY}
    protobuf::libprotobuf ${libraries} nlohmann_json::nlohmann_json ZLIB::ZLIB Threads::Threads)
  # conda-forge's build needs the newer C++ library beside it, which is found when the program runs.
  target_link_options(sew-measure PRIVATE LINKER:--allow-shlib-undefined)
  add_dependencies(sew-cli sew-measure)
endfunction()
