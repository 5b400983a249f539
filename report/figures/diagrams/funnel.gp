# The funnel narrows portal by portal, until the right side would cross the left.
@SHEET
set object polygon from 1,3.5 to 5,6.5 to 11,5 to 13,9.4 to 19,9.4 to 20,7.5 to 17,2 to 10,1.5 \
    to 4.5,0.8 to 1,3.5 @SOLID
array LEFT_X[5] = [5, 11, 11, 11, 13]; array LEFT_Y[5] = [6.5, 5, 5, 5, 9.4]
array RIGHT_X[5] = [4.5, 10, 17, 20, 20]; array RIGHT_Y[5] = [0.8, 1.5, 2, 7.5, 7.5]
do for [i = 1:5] {
    set arrow from LEFT_X[i],LEFT_Y[i] to RIGHT_X[i],RIGHT_Y[i] @LINE GREY
    set label sprintf("%d", i) at 0.3*LEFT_X[i] + 0.7*RIGHT_X[i] + 0.2, \
        0.3*LEFT_Y[i] + 0.7*RIGHT_Y[i] + 0.45 front
}
set arrow from 2,3.5 to 11,5 @LINE BLUE linewidth 2.5
set arrow from 11,5 to 23.6,7.1 @LINE BLUE dashtype 2
set arrow from 2,3.5 to 17,2 @LINE ORANGE linewidth 2.5
set arrow from 11,5 to 17.5,8.9 @ARROW GREEN
set label "apex" at 2,3.5 @DOT offset -4,1.8
set label "left: the bend" at 11,5 @DOT offset -10,2.6 textcolor rgb BLUE
set label "right" at 17,2 @DOT offset 1,-0.5 textcolor rgb ORANGE
set label "crosses the left" at 20,7.5 @DOT offset 0.6,0.9 textcolor rgb RED
set label "end" at 17.5,8.9 @DOT offset -4.5,0.3
@DRAW
