# Three balls that fall through air with k = 0.4 kg/m, against v = top tanh(g t / top).
set datafile separator comma
BALLS = "'4 kg' '1 kg' '250 g'"
array MASS[3] = [4, 1, 0.25]
top(i) = sqrt(MASS[i] * g / 0.4)
set xlabel "time, s"; set ylabel "speed, m/s"; set key outside right top; set xrange [0:2.6]
plot for [i = 1:3] rows(word(BALLS, i)) using T:(speed(0)) @MEASURED title word(BALLS, i), \
    for [i = 1:3] top(i) * tanh(g*x/top(i)) @THEORY title (i == 1 ? "theory" : "")
