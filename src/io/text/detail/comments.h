// Where a remark at the end of a line begins.
#pragma once

// Cuts the line, in place, at the first of `marks` that follows a blank outside double quotes.
// A # that starts a colour, a number or a failed formula ("#ff8800", "#2", "#N/A") is no remark.
void comment_cut(char *line, const char *marks);
