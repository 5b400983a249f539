// Leader following, in a wedge formation.
#include "ai/pack.h"

static bool follows(const PackMember *member, int leader) {
    return member->role == PACK_FOLLOWER && member->leader == leader;
}

static int followers_before(const Packs *packs, int leader, int end) {
    int count = 0;
    for (int i = 0; i < end; i++) {
        count += follows(&packs->items[i], leader);
    }
    return count;
}

int pack_follower_count(const Packs *packs, int leader) {
    return followers_before(packs, leader, packs->count);
}

// The least |leader - place| among the leaders with fewer than five followers. A full leader must
// not hide a farther one that has room.
int pack_nearest_leader(const Packs *packs, Vec3 place, float range) {
    int nearest = NO_LEADER;
    for (int i = 0; i < packs->count; i++) {
        if (packs->items[i].role != PACK_LEADER) {
            continue;
        }
        float distance = vec3_distance(packs->items[i].position, place);
        if (distance < range && pack_follower_count(packs, i) < PACK_MAX_FOLLOWERS) {
            nearest = i;
            range = distance;
        }
    }
    return nearest;
}

bool pack_join(Packs *packs, int member, float range) {
    PackMember *joiner = &packs->items[member];
    if (joiner->role != PACK_LONER) {
        return false;
    }
    joiner->leader = pack_nearest_leader(packs, joiner->position, range);
    joiner->role = joiner->leader == NO_LEADER ? PACK_LONER : PACK_FOLLOWER;
    return joiner->role == PACK_FOLLOWER;
}

void pack_leave(Packs *packs, int member) {
    if (packs->items[member].role == PACK_FOLLOWER) {
        packs->items[member].role = PACK_LONER;
    }
}

// The dead leader goes first, or its followers would join it again. One who takes over is at once
// a leader with room, so the rest of the pack gathers round it.
void pack_remove(Packs *packs, int member) {
    packs->items[member].role = PACK_OUTSIDER;
    for (int i = 0; i < packs->count; i++) {
        if (!follows(&packs->items[i], member)) {
            continue;
        }
        pack_leave(packs, i);
        if (!pack_join(packs, i, INFINITY)) {
            packs->items[i].role = PACK_LEADER;
        }
    }
}

// Followers take the left and the right in turn, each pair a row further back and further out.
Vec3 pack_formation_slot(const Packs *packs, int follower, Vec3 facing, float spacing) {
    int leader = packs->items[follower].leader;
    int rank = followers_before(packs, leader, follower);
    int row = rank / 2 + 1;
    Vec3 side = vec3_scale(vec3_cross(facing, VEC3_UP), rank % 2 == 0 ? -1.0F : 1.0F);
    return vec3_add_scaled(packs->items[leader].position, vec3_sub(side, facing),
                           spacing * (float)row);
}

void pack_debug_lines(const Packs *packs, DebugLines *lines) {
    const Colour gold = {1, 0.8F, 0.2F, 1};
    const float ring = 2.5F; // m
    for (int i = 0; i < packs->count; i++) {
        const PackMember *member = &packs->items[i];
        if (member->role == PACK_LEADER) {
            debug_circle(lines, member->position, VEC3_UP, ring, gold);
        } else if (member->role == PACK_FOLLOWER) {
            debug_line(lines, member->position, packs->items[member->leader].position, gold);
        }
    }
}
