# A craft from the side, nose down: the lower spring pushes harder, and levels it.
@SHEET
set object rectangle from 1,0.4 to 24,1.2 @SOLID
set object polygon from 5,3.8 to 19.6,5.6 to 19.4,7.4 to 8,5.9 to 5,3.8 @SOLID
set label "" at 12.8,5.6 @DOT
set arrow from 12.8,5.6 to 12.8,2.4 @ARROW INK
set label "m g" at 13.2,2.7
set arrow from 7.5,4.1 to 7.5,1.2 @LINE GREY dashtype 2 linewidth 1.5
set arrow from 18,5.4 to 18,1.2 @LINE GREY dashtype 2 linewidth 1.5
set arrow from 7.5,4.9 to 7.5,9.2 @ARROW ORANGE linewidth 3
set arrow from 18,6.2 to 18,8.2 @ARROW ORANGE linewidth 3
set arrow from 12.8,5.6 to 7.5,4.9 @ARROW BLUE
set arrow from 12.8,5.6 to 18,6.2 @ARROW BLUE
set label "r" at 10.3,5.7 front textcolor rgb BLUE
set label "h < h0" at 7.9,2.5
set label "h > h0" at 18.4,3
set label "more than its share" at 7.9,8.8 textcolor rgb ORANGE
set label "less" at 18.4,8.1 textcolor rgb ORANGE
set label "nose (-z)" at 1.8,3.8
@DRAW
