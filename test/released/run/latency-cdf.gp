# Run gnuplot on this file, in its folder, to draw it again.
do for [format in 'png pdf'] {
reset
if (format eq 'png') { set terminal pngcairo noenhanced font 'Sans,9' fontscale 2.08 linewidth 2.2 pointscale 2 size 1300,560 }
if (format eq 'pdf') { set terminal pdfcairo noenhanced font 'Sans,9' fontscale 0.75 linewidth 0.8 pointscale 0.72 size 6.5in,2.8in }
set output "./latency-cdf.".format
data = "./latency-cdf.csv"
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
set xlabel 'Latency (ms)'
set ylabel 'Share of frames'
set yrange [0:1.02]
set key right bottom
set xrange [0:52.5]
set arrow from 50, graph 0 to 50, graph 1 nohead lt 7 lw 0.8 dt 2
plot data using 1:2 with steps lt 1, NaN with lines lt 7 lw 0.8 dt 2 title 'Deadline'
unset output
}
