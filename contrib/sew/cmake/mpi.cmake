# SPDX-License-Identifier: GPL-2.0-or-later

# sew_add_mpi() adds sew-mpi.so, which the command loads under mpirun, if its libraries are there.
function(sew_add_mpi)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
  if(MPI_CXX_FOUND)
    find_package(Boost 1.71 QUIET CONFIG OPTIONAL_COMPONENTS mpi)
  endif()
  if(NOT TARGET Boost::mpi)
    message(STATUS "sew: no sweeps on a cluster, which need libboost-mpi-dev")
    return()
  endif()
  add_library(sew-mpi MODULE ${sew_dir}/sweep/sew-mpi-ranks.cc)
  get_target_property(folder sew-cli RUNTIME_OUTPUT_DIRECTORY)
  set_target_properties(sew-mpi PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${folder})
  target_link_libraries(sew-mpi PRIVATE Boost::mpi MPI::MPI_CXX)
  add_dependencies(sew-cli sew-mpi)
endfunction()
