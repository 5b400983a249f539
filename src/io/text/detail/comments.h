// Where a remark at the end of a line begins.
#pragma once

// Cuts the line, in place, at the first of `marks` that follows a blank outside double quotes.
// A # that starts a colour or a number, as in "#ff8800" and "ball #2", is no remark.
void comment_cut(char *line, const char *marks);
