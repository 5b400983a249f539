# The cells that one box must search, and the table in which all cells share a few buckets.
@SHEET
set object rectangle from 3,2.6 to 9,8.6 fillstyle solid noborder fillcolor rgb PALE
do for [i = 0:5] { set arrow from 1 + 2*i,0.6 to 1 + 2*i,8.6 @LINE GREY linewidth 0.5 }
do for [i = 0:4] { set arrow from 1,0.6 + 2*i to 11,0.6 + 2*i @LINE GREY linewidth 0.5 }
set object rectangle from 5.8,5.4 to 7.6,7.2 @OUTLINE BLUE linewidth 2
set object rectangle from 4.5,4.1 to 6.3,5.9 @OUTLINE ORANGE linewidth 2
set object rectangle from 9.2,0.9 to 10.7,2.4 @OUTLINE GREEN linewidth 2
set label "3" at 5.8,5.4 @DOT offset 2,1.8 textcolor rgb BLUE
set label "7" at 4.5,4.1 @DOT offset 1.2,1.6 textcolor rgb ORANGE
set label "5" at 9.2,0.9 @DOT offset 1.4,1.3 textcolor rgb GREEN
set label "the cells that box 3 searches" at 6,9.3 center
set label "buckets" at 15,9.3 center
array HEADS[5] = ["-1", "3", "-1", "7", "-1"]
do for [i = 1:5] {
    set object rectangle from 14,8.6 - 1.6*i to 16,10.2 - 1.6*i @SOLID
    set label HEADS[i] at 15,9.4 - 1.6*i center front
}
set arrow from 16,6.2 to 19.4,6.2 @ARROW INK
set label "next[3]" at 17.6,6.9 center
set label "-1" at 20,6.2 center
set arrow from 16,3 to 19.4,3 @ARROW INK
set label "next[7]" at 17.6,3.7 center
set label "5" at 20,3 center textcolor rgb GREEN
set arrow from 20.6,3 to 23.4,3 @ARROW INK
set label "next[5]" at 21.9,3.7 center
set label "-1" at 24,3 center
set label "far cells may share one" at 20.4,1.8 center
@DRAW
