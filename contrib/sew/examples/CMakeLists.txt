# SPDX-License-Identifier: GPL-2.0-or-later

build_lib_example(NAME sew-example SOURCE_FILES sew-example.cc LIBRARIES_TO_LINK ${libsew})
