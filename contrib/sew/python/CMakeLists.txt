# SPDX-License-Identifier: GPL-2.0-or-later

find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
  OUTPUT_VARIABLE pybind11_hint OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(pybind11 2.12 CONFIG REQUIRED HINTS ${pybind11_hint})

pybind11_add_module(_core NO_EXTRAS sew-python.cc)
target_link_libraries(_core PRIVATE sew)
set_target_properties(_core PROPERTIES INSTALL_RPATH $ORIGIN)

# The wheel carries its own copy of the module's library; ns-3 comes from the system.
install(TARGETS _core sew LIBRARY DESTINATION sew COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY sew DESTINATION . COMPONENT python EXCLUDE_FROM_ALL PATTERN __pycache__ EXCLUDE)
