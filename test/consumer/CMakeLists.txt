# SPDX-License-Identifier: GPL-2.0-or-later

# Another project that uses sew: the installed one, or with -DSEW_URL=URL one that it fetches.
cmake_minimum_required(VERSION 3.20)
project(consumer CXX)

if(SEW_URL)
  include(FetchContent)
  FetchContent_Declare(sew GIT_REPOSITORY ${SEW_URL} GIT_TAG ${SEW_TAG})
  FetchContent_MakeAvailable(sew)
else()
  find_package(sew 0.1 REQUIRED)
endif()

add_executable(consumer ../../examples/sew-first.cc)
target_link_libraries(consumer PRIVATE sew::sew)
