# SPDX-License-Identifier: GPL-2.0-or-later

sew_add_files(sew_onnx onnx
  onnx-backport onnx-cost onnx-folding onnx-graph onnx-importer onnx-inference onnx-main onnx-node
  onnx-own-rules onnx-stand-ins onnx-stated-shapes onnx-tensor)

# sew_add_onnx(INCLUDE_DIR) adds sew-onnx, the ONNX importer, if its libraries are there. It does
# not link ns-3.
function(sew_add_onnx include_dir)
  find_path(SEW_ONNX_INCLUDE_DIR onnx/onnx_pb.h)
  find_library(SEW_ONNX_LIBRARY onnx)
  find_library(SEW_ONNX_PROTO_LIBRARY onnx_proto)
  find_package(Protobuf QUIET)
  if(NOT (SEW_ONNX_INCLUDE_DIR AND SEW_ONNX_LIBRARY AND SEW_ONNX_PROTO_LIBRARY AND Protobuf_FOUND))
    message(STATUS "sew: no ONNX import, which needs libonnx-dev and libprotobuf-dev")
    return()
  endif()
  add_executable(sew-onnx ${sew_onnx_sources}
    ${sew_dir}/model/io/sew-error.cc ${sew_dir}/model/io/text/sew-quantity.cc)
  sew_compile(sew-onnx)
  get_target_property(folder sew-cli RUNTIME_OUTPUT_DIRECTORY)
  set_target_properties(sew-onnx PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
  target_compile_definitions(sew-onnx PRIVATE ONNX_ML=1 ONNX_NAMESPACE=onnx)
  target_include_directories(sew-onnx PRIVATE ${include_dir})
  target_include_directories(sew-onnx SYSTEM PRIVATE ${SEW_ONNX_INCLUDE_DIR})
  target_link_libraries(sew-onnx PRIVATE ${SEW_ONNX_LIBRARY} ${SEW_ONNX_PROTO_LIBRARY}
    protobuf::libprotobuf nlohmann_json::nlohmann_json)
  add_dependencies(sew-cli sew-onnx)
endfunction()
