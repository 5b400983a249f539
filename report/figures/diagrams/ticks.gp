# Four uneven frames against even ticks, and the time that each leaves owed.
@SHEET
array ENDS[4] = [8.4, 9.7, 19.2, 23.2]
TICK = 3.0; START = 4
tick_before(x) = floor((x - START) / TICK)
set label "frames" at 0.7,7.6
set label "ticks" at 0.7,4.9
set label "left owed" at 0.7,2.6
do for [i = 0:5] {
    set object rectangle from START + i*TICK,4.2 to START + (i + 1)*TICK,5.6 @SOLID
    set label "dt" at START + (i + 0.5)*TICK,4.9 center front
}
do for [i = 1:4] {
    from = i == 1 ? START : ENDS[i - 1]
    set object rectangle from from,6.9 to ENDS[i],8.3 @OUTLINE BLUE
    set label sprintf("%d", tick_before(ENDS[i]) - tick_before(from)) \
        at (from + ENDS[i])/2,7.6 center textcolor rgb BLUE
    set arrow from ENDS[i],6.9 to ENDS[i],1.8 @LINE GREY dashtype 2
    level = i == 2 ? 1.9 : 2.6
    set arrow from START + TICK*tick_before(ENDS[i]),level to ENDS[i],level @LINE ORANGE linewidth 6
}
set label "the ticks that each frame runs" at 13.6,9 center textcolor rgb BLUE
set arrow from START,0.9 to 24,0.9 @ARROW INK
set label "real time" at 0.7,0.9
@DRAW
