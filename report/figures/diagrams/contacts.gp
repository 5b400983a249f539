# Two spheres, and a sphere against a box in the box's frame.
@SHEET
set object circle at 3,5.5 size 2.2 @SOLID
set object circle at 9,5.5 size 2.8 @SOLID
set label "A" at 3,5.5 @DOT offset -0.6,1
set label "B" at 9,5.5 @DOT offset -0.6,1
set arrow from 3,5.5 to 4.6,5.5 @ARROW BLUE
set label "n" at 3.9,6.1 textcolor rgb BLUE front
set arrow from 3,1.9 to 5.2,1.9 @ARROW INK heads
set arrow from 6.2,1.9 to 9,1.9 @ARROW INK heads
set arrow from 5.2,1.9 to 6.2,1.9 @LINE ORANGE linewidth 6
set label "ra" at 4.1,1.1 center
set label "s" at 5.7,1.1 center textcolor rgb ORANGE
set label "rb" at 7.6,1.1 center
do for [x in "3 5.2 6.2 9"] { set arrow from x + 0,1.6 to x + 0,5.5 @LINE GREY dashtype 3 }
set object rectangle from 14,1.5 to 20,5.5 @SOLID
set object circle at 22.4,7.3 size 2 @SOLID
set label "c" at 22.4,7.3 @DOT offset 0.6,0.6
set label "q" at 20,5.5 @DOT offset -2,-1
set arrow from 22.4,7.3 to 20,5.5 @ARROW BLUE
set label "c" at 16,8 @DOT offset 0.6,0.6
set label "q" at 16,5.5 @DOT offset -2,-1
set arrow from 16,8 to 16,5.5 @ARROW BLUE
set label "-h" at 14,0.9 center
set label "+h" at 20,0.9 center
@DRAW
