# Two blocks on a slope of 25 degrees, against v = v0 + g (sin a - mu cos a) t.
set datafile separator comma
slope = 25 * pi / 180
set xlabel "time, s"; set ylabel "speed, m/s"; set key outside right top
set xrange [0:3.8]; set yrange [-0.3:*]
plot for [block in "nudged resting"] rows(block) using T:(speed(0)) @MEASURED title block, \
    0.3 + g*(sin(slope) - 0.3*cos(slope))*x @THEORY title "theory", 0 @THEORY notitle
