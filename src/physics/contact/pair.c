#include "physics/contact/pair.h"

void pair_list_clear(PairList *list) {
    ARRAY_RESIZE(&list->pairs, 0);
    ARRAY_RESIZE(&list->patches, 0);
}

void pair_list_free(PairList *list) {
    ARRAY_FREE(&list->pairs);
    ARRAY_FREE(&list->patches);
}

void pair_list_swap(PairList *a, PairList *b) {
    PairList held = *a;
    *a = *b;
    *b = held;
}

void pair_list_add(PairList *to, const PairList *from, const Pair *pair) {
    Pair copy = *pair;
    copy.first_patch = to->patches.count;
    ARRAY_PUSH(&to->pairs, copy);
    for (int i = 0; i < pair->patch_count; i++) {
        ARRAY_PUSH(&to->patches, pair_patches(from, pair)[i]);
    }
}

void pair_list_copy(PairList *to, const PairList *from) {
    pair_list_clear(to);
    for (int i = 0; i < from->pairs.count; i++) {
        pair_list_add(to, from, &from->pairs.items[i]);
    }
}

PatchPoint patch_centre_of_pressure(const Patch *patch) {
    PatchPoint centre = *patch_deepest_point(patch);
    centre.force = 0;
    for (int i = 0; i < patch->point_count; i++) {
        const PatchPoint *point = &patch->points[i];
        if (point->force > 0) {
            centre.force += point->force;
            centre.arm_a = vec3_lerp(centre.arm_a, point->arm_a, point->force / centre.force);
            centre.arm_b = vec3_lerp(centre.arm_b, point->arm_b, point->force / centre.force);
        }
    }
    return centre;
}
