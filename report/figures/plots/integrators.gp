# A spring's energy under each integrator, and how far each strays from the true cosine.
set datafile separator comma
METHODS = "'explicit Euler' semi-implicit Verlet RK4"
energy(row) = (column(VY)**2 + 4*(column(Y) - 5)**2) / 2
set multiplot layout 1,2
set xlabel "time, s"; set ylabel "energy, J"; set key top left; set yrange [0:35]
plot for [i = 1:2] rows(word(METHODS, i)) using T:(energy(0)) @MEASURED linetype i \
        title word(METHODS, i), \
    4.5 * (1 + 4*0.05**2)**(x/0.05) @THEORY title "theory", 4.5 @THEORY notitle
set ylabel "error in height, m"; set logscale y; set format y "%.0e"; set yrange [1e-7:1e3]
set ytics 100; set key top left maxrows 2 samplen 1 width -4
plot for [i = 1:4] rows(word(METHODS, i)) using T:(abs(column(Y) - 5 + 1.5*cos(2*$1))) \
    with lines linetype i linewidth 1.2 title word(METHODS, i)
unset multiplot
