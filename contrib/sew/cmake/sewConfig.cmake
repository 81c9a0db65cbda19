# SPDX-License-Identifier: GPL-2.0-or-later

include(CMakeFindDependencyMacro)
find_dependency(Boost 1.71 CONFIG)
find_dependency(nlohmann_json 3.9)
include(${CMAKE_CURRENT_LIST_DIR}/sewTargets.cmake)
