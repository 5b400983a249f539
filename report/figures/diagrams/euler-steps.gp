# A spring's state goes round a circle; each method's steps, of 0.4 rad, leave it in its own way.
set multiplot layout 1,2
set size ratio -1
set xrange [-2.6:2.6]; set yrange [-2.1:2.1]
set xlabel "position"; set ylabel "velocity"
unset key; set format ""
set object 1 circle at 0,0 size 1 front @OUTLINE INK dashtype 2
h = 0.4
set print $EXPLICIT
x = 1; v = 0
do for [i = 0:10] { print x, v; old_x = x; x = x + h*v; v = v - h*old_x }
set print $SEMI_IMPLICIT
x = 1; v = 0
do for [i = 0:16] { print x, v; v = v - h*x; x = x + h*v }
unset print
set title "Explicit Euler: always along the tangent"
plot $EXPLICIT with linespoints linetype 4 pointtype 7
set title "Semi-implicit: a closed loop"
plot $SEMI_IMPLICIT with linespoints linetype 1 pointtype 7
unset multiplot
