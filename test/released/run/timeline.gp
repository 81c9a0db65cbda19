# Run gnuplot on this file, in its folder, to draw it again.
do for [format in 'png pdf'] {
reset
if (format eq 'png') { set terminal pngcairo noenhanced font 'Sans,9' fontscale 2.08 linewidth 2.2 pointscale 2 size 1300,1200 }
if (format eq 'pdf') { set terminal pdfcairo noenhanced font 'Sans,9' fontscale 0.75 linewidth 0.8 pointscale 0.72 size 6.5in,6in }
set output "./timeline.".format
data = "./timeline.csv"
set encoding utf8
set datafile separator ','
set datafile columnheaders
set linetype 1 lc rgb '#0072b2' lw 1.5 pt 7
set linetype 2 lc rgb '#d55e00' lw 1.5 pt 5
set linetype 3 lc rgb '#009e73' lw 1.5 pt 9
set linetype 4 lc rgb '#cc79a7' lw 1.5 pt 13
set linetype 5 lc rgb '#e69f00' lw 1.5 pt 11
set linetype 6 lc rgb '#56b4e9' lw 1.5 pt 6
set linetype 7 lc rgb '#000000' lw 1.5 pt 4
set linetype 8 lc rgb '#777777' lw 1.5 pt 8
set linetype cycle 8
set pointintervalbox 0.001
set border 3 lw 0.8
set tics nomirror out scale 0.6
set grid lc rgb '#dddddd' lt 1 lw 0.5
set key noautotitle samplen 2 Left reverse
set label 99 'synthetic 5G trace' at screen 0.995, character 0.55 right textcolor rgb '#666666' font ',8'
set multiplot layout 4,1 margins 0.12,0.97,0.09,0.94 spacing 0.03
set xrange [0:4]
set format x ''
set key at screen 0.55,0.995 center top maxrows 1
set ylabel 'Latency (ms)'
set yrange [0:52.5]
set ytics 20
plot data using 1:3 with lines lt 6 lw 0.8 title 'Slowest', data using 1:2 with lines lt 1 lw 0.8 title 'Mean', 50 lt 7 lw 0.8 dt 2 title 'Deadline'
unset key
unset label
set ylabel 'Violations'
set yrange [-0.03:1.03]
set ytics 0.5
plot data using 1:4 with lines lt 2 lw 0.8
set ylabel 'mJ a frame'
set ytics 2
set yrange [0:7.3500000000000005]
plot data using 1:5 with lines lt 3 lw 0.8
set ylabel 'Configuration'
set format x '%g'
set xlabel 'Time (s)'
set yrange [0.5:2.5]
set ytics 1
plot data using 1:6 with points lt 7 pt 7 ps 0.2
unset multiplot
unset output
}
