# A ray into a sphere, and into a box as four planes.
@SHEET
set object circle at 7,4.5 size 3.4 @SOLID
set arrow from 0.8,6.5 to 11.6,6.5 @ARROW BLUE
set label "o" at 0.8,6.5 @DOT offset -0.5,1
set label "enters" at 4.25,6.5 @DOT offset -6,1
set label "nearest" at 7,6.5 @DOT offset -3,1
set label "" at 7,4.5 @DOT
set arrow from 7,4.5 to 7,6.5 @LINE ORANGE linewidth 2
set arrow from 7,4.5 to 4.25,6.5 @LINE INK
set label "m" at 7.3,5.4 front textcolor rgb ORANGE
set label "r" at 5.2,5.1 front
set object rectangle from 17,3.5 to 21.5,6.5 @SOLID
do for [x in "17 21.5"] { set arrow from x + 0,0.5 to x + 0,9.5 @LINE GREY dashtype 2 }
do for [y in "3.5 6.5"] { set arrow from 13,y + 0 to 24.5,y + 0 @LINE GREY dashtype 2 }
set arrow from 13.5,2.75 to 24.5,8.25 @ARROW BLUE
set label "in" at 15,3.5 @DOT offset -1.5,1
set label "last in" at 17,4.5 @DOT offset 0.8,-0.6 textcolor rgb GREEN
set label "first out" at 21,6.5 @DOT offset -7.5,1 textcolor rgb RED
set label "out" at 21.5,6.75 @DOT offset 1,-1.3
@DRAW
