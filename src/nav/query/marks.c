#include "nav/query/marks.h"

void marks_clear(Marks *marks) {
    if (marks->round == UINT32_MAX) {
        free(marks->entries);
        *marks = (Marks){0};
    }
    marks->round++;
    marks->count = 0;
}

void marks_grow(Marks *marks) {
    const int smallest = 1024;
    Marks old = *marks;
    marks->size = old.size == 0 ? smallest : 2 * old.size;
    marks->entries = NEW(Mark, marks->size);
    marks->count = 0;
    for (int i = 0; i < old.size; i++) {
        if (old.entries[i].round == old.round) {
            *marks_at(marks, old.entries[i].key) = old.entries[i].value;
        }
    }
    free(old.entries);
}
