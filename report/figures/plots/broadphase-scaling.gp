# The time of a step against the number of bodies. The benchmark names its figures METHOD_COUNT_ms.
times(method) = sprintf("< grep -oE '\"%s_[0-9]+_ms\": *[0-9.e-]+' %s | sed 's/[^0-9]*//; s/_ms\":/ /'", \
    method, DATA)
set terminal pngcairo size 1400,700
set logscale xy; set format xy "%g"; set xrange [80:125000]; set key top left
set xlabel "bodies"; set ylabel "ms a step"
plot times("brute_force") with linespoints pointtype 7 linetype 4 title "every pair", \
    times("bullet") with linespoints pointtype 7 linetype 2 title "Bullet's tree", \
    times("hash") with linespoints pointtype 7 linetype 1 title "spatial hash"
