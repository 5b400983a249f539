# Coulomb's law, as a graph and as a limit on the length of a vector.
@SHEET
set arrow from 2.4,1.5 to 13,1.5 @ARROW INK
set arrow from 2.4,1.5 to 2.4,9 @ARROW INK
set label "push" at 12,0.7
set label "friction" at 2.8,9.2
set arrow from 2.4,1.5 to 7.9,7 @LINE BLUE linewidth 3
set arrow from 7.9,7 to 7.9,5 @LINE GREY dashtype 2
set arrow from 7.9,5 to 12.6,5 @LINE ORANGE linewidth 3
set label "μs N" at 2.1,7 right
set label "μ N" at 2.1,5 right
set arrow from 2.4,7 to 7.9,7 @LINE PALE
set label "stuck" at 5.6,3.6 textcolor rgb BLUE
set label "sliding" at 9.4,5.7 textcolor rgb ORANGE
set object circle at 19,5 size 3 @SOLID
set object rectangle from 16,2 to 22,8 @OUTLINE RED dashtype 2
set arrow from 19,5 to 22.8,8.8 @ARROW GREY
set arrow from 19,5 to 21.12,7.12 @ARROW BLUE linewidth 3
set label "wanted" at 22.2,9.4
set label "given" at 18.2,6.6 textcolor rgb BLUE
set label "radius μ N" at 19,3.9 center
set label "a limit on each axis" at 19,1.3 center textcolor rgb RED
@DRAW
