# SPDX-License-Identifier: GPL-2.0-or-later

# The learners' algorithms, which have no public headers and flags of their own.

sew_add_files(sew_learn model/learn training-replay)
sew_add_files(sew_learn model/learn/cluster
  annealing centre-search cluster-learner cluster-model em-fitter fitter gmm-classic gmm-increments
  gmm-learner gmm-stream kmeans-classic kmeans-learner kmeans-mlio kmeans-stream lloyd-fitter
  mixture-search moments row-loader seeding stratified-sample)
sew_add_files(sew_learn model/learn/forest
  bin-edges class-histogram column-scale crowd-watch cut-search exact-grower forest-classic
  forest-learner forest-model forest-rafio forest-stream minority-search packed-data packed-grower
  rafio-grower survey)
sew_add_files(sew_learn model/learn/kernel kernels)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  sew_add_files(sew_learn model/learn/kernel kernels-avx2)
  set_source_files_properties(${sew_dir}/model/learn/kernel/sew-kernels-avx2.cc
    PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
endif()

# sew_add_learners(LIBRARY INCLUDE_DIR) compiles the learners into the library. They are optimised
# whatever the profile.
function(sew_add_learners library include_dir)
  find_package(Threads QUIET)
  add_library(sew-learn OBJECT ${sew_learn_sources})
  sew_compile(sew-learn)
  set_target_properties(sew-learn PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(sew-learn PRIVATE -O3)
  target_compile_definitions(sew-learn PRIVATE EIGEN_DONT_PARALLELIZE EIGEN_NO_DEBUG)
  target_include_directories(sew-learn PRIVATE ${include_dir})
  target_link_libraries(sew-learn PRIVATE
    Boost::headers Eigen3::Eigen nlohmann_json::nlohmann_json xsimd)
  target_sources(${library} PRIVATE $<TARGET_OBJECTS:sew-learn>)
  target_link_libraries(${library} PRIVATE ${CMAKE_THREAD_LIBS_INIT})
endfunction()
