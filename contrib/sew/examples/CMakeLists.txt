# SPDX-License-Identifier: GPL-2.0-or-later

foreach(name sew-burst-radios sew-come-and-go sew-example sew-two-servers)
  build_lib_example(NAME ${name} SOURCE_FILES ${name}.cc LIBRARIES_TO_LINK ${libsew})
endforeach()
build_lib_example(NAME sew-own-network SOURCE_FILES sew-own-network.cc
  LIBRARIES_TO_LINK ${libsew} ${libapplications} ${libcsma})
