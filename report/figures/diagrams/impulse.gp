# A bounce changes only the normal part of the velocity; an impact off the centre adds a spin.
@SHEET
set object rectangle from 1,1 to 12,2 @SOLID
set arrow from 2,7.5 to 6.5,2 @ARROW INK
set arrow from 6.5,2 to 11,5.3 @ARROW GREEN
set arrow from 6.5,2 to 6.5,8.6 @ARROW ORANGE linewidth 3
set arrow from 2,7.5 to 2,2 @LINE GREY dashtype 2
set arrow from 11,5.3 to 11,2 @LINE GREY dashtype 2
set label "before" at 1.4,8.2
set label "after" at 10.2,6 textcolor rgb GREEN
set label "J = j n" at 6.9,8.3 textcolor rgb ORANGE
set label "vn" at 0.9,4.6
set label "e vn" at 11.2,3.5
set object rectangle from 15,4.4 to 24,5.6 @SOLID
set label "" at 19.5,5 @DOT
set arrow from 19.5,5 to 23.5,5 @ARROW INK
set label "r" at 21.5,6.1
set arrow from 23.5,1.2 to 23.5,4.4 @ARROW ORANGE linewidth 3
set label "J" at 22.8,2.2 textcolor rgb ORANGE
set arrow from 19.5,5 to 19.5,8.2 @ARROW GREEN
set label "J / m" at 19.5,8.8 center textcolor rgb GREEN
set object circle at 19.5,5 size 2 arc [200:330] nowedge @OUTLINE BLUE linewidth 1.5
set arrow from 21.03,3.71 to 21.35,4.2 @ARROW BLUE
set label "I⁻¹ (r × J)" at 19.2,2.2 center textcolor rgb BLUE
@DRAW
