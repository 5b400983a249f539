# What every figure shares. report/report.mk loads this first, and sets OUT and DATA.
set encoding utf8
set terminal pngcairo size 1400,560 font "DejaVu Sans,17" linewidth 2 noenhanced
set output OUT

BLUE = "#1f6fc4"; ORANGE = "#e07b12"; GREEN = "#2a9358"; RED = "#c8372d"
INK = "#1c2330"; GREY = "#8a95a5"; PALE = "#e6ecf4"
set linetype 1 linecolor rgb BLUE linewidth 2
set linetype 2 linecolor rgb ORANGE linewidth 2
set linetype 3 linecolor rgb GREEN linewidth 2
set linetype 4 linecolor rgb RED linewidth 2
set border 3 linecolor rgb GREY
set tics nomirror textcolor rgb INK
set grid linecolor rgb PALE linetype -1 linewidth 0.5
set samples 800

THEORY = "with lines linecolor rgb INK linewidth 1.3 dashtype (14,14)"
MEASURED = "with lines linewidth 4"

# One body's rows of a scene's trace, and that trace's columns.
rows(body) = sprintf("< grep -E '^[^,]*,\"?%s\"?,' %s", body, DATA)
T = 1; Y = 4; VX = 10; VY = 11
speed(row) = sqrt(column(VX)**2 + column(VY)**2)
g = 9.81

# A diagram is drawn on a bare sheet 25 by 10: @SHEET, then objects, arrows and labels, then @DRAW.
SHEET = "unset border; unset tics; unset grid; unset key; set margins 0,0,0,0; \
    set xrange [0:25]; set yrange [0:10]"
DRAW = "plot -1"
SOLID = "fillstyle solid border linecolor rgb INK fillcolor rgb PALE"
OUTLINE = "fillstyle empty border linecolor rgb"
ARROW = "front filled size 0.4,20 fixed linecolor rgb"
LINE = "front nohead linecolor rgb"
DOT = "front point pointtype 7 pointsize 1.8"
