# Three craft that start 0.4 m too low, against the damped oscillator with w = 6 rad/s.
set datafile separator comma
RATIOS = "0.1 0.4 1"
ringing(z) = 6 * sqrt(1 - z**2 + 1e-9)
height(z, t) = 1 - 0.4*exp(-6*z*t) * (cos(ringing(z)*t) + 6*z/ringing(z)*sin(ringing(z)*t))
set xlabel "time, s"; set ylabel "height, m"; set key outside right top; set xrange [0:3]
plot for [z in RATIOS] rows("z ".z) using T:Y @MEASURED title "ζ = ".z, \
    for [z in RATIOS] height(z + 0.0, x) @THEORY title (z eq "1" ? "theory" : "")
