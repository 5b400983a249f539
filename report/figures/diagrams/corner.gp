# Two lines through a right-angled bend, and the three passes that give the speeds along one.
set multiplot
set origin 0,0; set size 0.4,1
unset border; unset tics; unset grid; unset key
set xrange [-32:18]; set yrange [-15:35]; set margins 0,0,0,0
set object 1 polygon from -32,0 to 0,0 to 0,35 to 12,35 to 12,-12 to -32,-12 to -32,0 @SOLID
set object 2 circle at 0,0 size 6 arc [-90:0] nowedge @OUTLINE GREY linewidth 2
set arrow 1 from -32,-6 to 0,-6 @LINE GREY linewidth 2
set arrow 2 from 6,0 to 6,35 @LINE GREY linewidth 2
set object 3 circle at -21.5,21.5 size 32 arc [-90:0] nowedge @OUTLINE ORANGE linewidth 3
set label 1 "r = 32 m" at -2,9 right textcolor rgb ORANGE
set label 2 "r = 6 m" at -2,4 right textcolor rgb GREY
plot -99
unset object; unset arrow; unset label
set origin 0.4,0; set size 0.6,1; set margins -1,-1,-1,-1
set border 3; set tics nomirror textcolor rgb INK; set key bottom left
set xrange [0:300]; set yrange [0:75]
set xlabel "distance, m"; set ylabel "speed, m/s"
TOP = 70; BEND = 30; ENTRY = 120; EXIT = 170; BRAKING = 30; THRUST = 22
braking(s) = s > ENTRY ? NaN : sqrt(BEND**2 + 2*BRAKING*(ENTRY - s))
driving(s) = s < EXIT ? NaN : sqrt(TOP**2 - (TOP**2 - BEND**2)*exp(-2*THRUST*(s - EXIT)/TOP**2))
plot x > ENTRY && x < EXIT ? BEND : TOP linecolor rgb GREY title "1. what each bend allows", \
    braking(x) > TOP ? NaN : braking(x) linetype 4 title "2. braking, backwards", \
    driving(x) linetype 3 title "3. thrust, forwards"
unset multiplot
