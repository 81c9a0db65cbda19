# SPDX-License-Identifier: GPL-2.0-or-later

file(GLOB examples CONFIGURE_DEPENDS *.cc ../contrib/sew/examples/*.cc)
foreach(source ${examples})
  if(COMMAND build_lib_example)
    get_filename_component(name ${source} NAME_WLE)
    build_lib_example(NAME ${name} SOURCE_FILES ${source} LIBRARIES_TO_LINK ${libsew})
  else()
    sew_add_script(${source} examples)
  endif()
endforeach()
