# SPDX-License-Identifier: GPL-2.0-or-later

# Rules for `cmake --install`, find_package(sew) and CPack.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS sew EXPORT sewTargets LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${sew_headers} ${sew_include_dir}/ns3/sew-module.h
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ns3)

# The command finds its optional parts beside itself, so all live in one folder.
set(programs ${CMAKE_INSTALL_LIBEXECDIR}/sew)
file(RELATIVE_PATH to_library /${programs} /${CMAKE_INSTALL_LIBDIR})
file(RELATIVE_PATH to_programs /${CMAKE_INSTALL_BINDIR} /${programs})
foreach(target sew-cli sew-onnx sew-measure sew-mpi)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${to_library})
    # A package cannot depend on a runtime that no package holds.
    if(target STREQUAL sew-measure AND NOT SEW_ORT_LIBRARY MATCHES ^/usr/lib/)
      get_filename_component(runtime ${SEW_ORT_LIBRARY} DIRECTORY)
      set_target_properties(${target} PROPERTIES INSTALL_RPATH ${runtime})
      install(TARGETS ${target} DESTINATION ${programs} COMPONENT measure EXCLUDE_FROM_ALL)
    else()
      install(TARGETS ${target} DESTINATION ${programs})
    endif()
  endif()
endforeach()
file(CREATE_LINK ${to_programs}/sew ${PROJECT_BINARY_DIR}/include/sew SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/include/sew DESTINATION ${CMAKE_INSTALL_BINDIR})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY doc examples scratch traces DESTINATION ${CMAKE_INSTALL_DOCDIR}
  PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY contrib/sew/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/contrib/sew
  PATTERN CMakeLists.txt EXCLUDE)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sew)
install(EXPORT sewTargets NAMESPACE sew:: DESTINATION ${config_dir})
write_basic_package_version_file(sewConfigVersion.cmake VERSION ${sew_version}
  COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/sewConfig.cmake ${PROJECT_BINARY_DIR}/sewConfigVersion.cmake
  DESTINATION ${config_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_VERSION ${sew_version})
set(CPACK_PACKAGE_CONTACT "The sew project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "ns-3 module for offloading and learning on smart eyewear")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The sew command, and the library and headers for scripts.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libns3-dev, libboost-dev, nlohmann-json3-dev")
include(CPack)
