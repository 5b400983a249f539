# A ball that is dropped from 6 m with e = 0.8, against the chain of parabolas.
set datafile separator comma
e = 0.8; launch = sqrt(2*g*6); fall = launch / g; all = 2*fall / (1 - e)
bounces(t) = floor(log(1 - (t + fall)/all) / log(e))
since(t) = t + fall - all*(1 - e**bounces(t))
set xlabel "time, s"; set ylabel "height, m"; set xrange [0:6]; set yrange [0:6.5]
plot rows("ball") using T:(column(Y) - 0.4) @MEASURED linetype 2 title "measured", \
    launch * e**bounces(x) * since(x) - g*since(x)**2/2 @THEORY title "theory"
