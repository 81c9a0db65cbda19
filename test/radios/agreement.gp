# SPDX-License-Identifier: GPL-2.0-or-later
# Draws agreement.png from the files wifi.csv, cell.csv and street.csv that agreement.py's --out wrote.

set terminal pngcairo size 1300,600 font ',15'
set output 'agreement.png'
set datafile separator ','
set multiplot layout 1,2
set logscale x
set grid lc rgb '#dddddd'
set key bottom left box
set xlabel 'At packet level (ms)'
set ylabel 'Burst level is off by (%)'
set yrange [-60:50]
do for [first = 1:3:2] {
    set title first == 1 ? 'Mean time on the hop' : '95th percentile'
    off(c) = 100 * (column(c + 1) / column(c) - 1)
    plot 'wifi.csv' skip 1 using (column(first)):(off(first)) pt 7 lc rgb '#0072b2' title 'Wi-Fi', \
         'cell.csv' skip 1 using (column(first)):(off(first)) pt 5 lc rgb '#d55e00' title 'NR, standing in sight', \
         'street.csv' skip 1 using (column(first)):(off(first)) pt 8 lw 2 lc rgb '#009e73' title 'NR, moving or losing sight'
}
unset multiplot
