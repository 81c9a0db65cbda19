# SPDX-License-Identifier: GPL-2.0-or-later

# This folder alone is contrib/sew in an ns-3 tree, which reads the dependencies from this file.
set(sew_ns3_libraries ${libcore} ${libnetwork} ${libbridge} ${libenergy} ${libinternet}
    ${libmobility} ${libpoint-to-point} ${libpropagation} ${libtraffic-control} ${libwifi})
include(cmake/in-tree.cmake)
