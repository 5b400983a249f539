# What a guard sees, and the states through which that takes it.
@SHEET
set object circle at 2.5,5 size 8 arc [-32:32] @SOLID
set object circle at 2.5,5 size 1.4 @SOLID
set label "" at 2.5,5 @DOT
set arrow from 2.5,5 to 5.4,5 @ARROW INK
set label "f" at 5.6,5 front
set arrow from 2.5,5 to 8.4,7.2 @ARROW GREEN
set label "d: seen" at 7.8,6.3 front textcolor rgb GREEN
set object rectangle from 7,3 to 7.5,4.5 front fillstyle solid noborder fillcolor rgb INK
set arrow from 2.5,5 to 7,3.8 @ARROW RED
set label "hidden" at 8.9,3.3 @DOT offset -3,1 textcolor rgb RED
set label "near" at 2.2,2.9 center
array NAMES[3] = ["walk", "chase", "search"]
array XS[3] = [14.2, 22.6, 18.4]; array YS[3] = [7.5, 7.5, 2.2]
do for [i = 1:3] {
    set object circle at XS[i],YS[i] size 1.3 @SOLID
    set label NAMES[i] at XS[i],YS[i] center front
}
set arrow from 15.5,7.5 to 21.3,7.5 @ARROW BLUE
set label "awareness 1" at 18.4,8.2 center
set arrow from 22.2,6.25 to 19.5,2.9 @ARROW BLUE
set label "lost" at 21.3,4.2
set arrow from 18.9,3.4 to 21.55,6.7 @ARROW BLUE
set label "seen" at 20,5.6 right
set arrow from 17.6,3.2 to 15,6.45 @ARROW BLUE
set label "awareness 0" at 16.2,4.2 right
@DRAW
