// Packs: a leader and up to five followers. The host keeps one PackMember for each agent, keeps
// its position up to date, and says when it joins, leaves or dies.
#pragma once

#include "base/debug_lines.h"

enum { PACK_MAX_FOLLOWERS = 5, NO_LEADER = -1 };

typedef enum PackRole {
    PACK_OUTSIDER, // Dead, or of a kind that works alone.
    PACK_LONER,    // Would join a pack.
    PACK_FOLLOWER,
    PACK_LEADER,
} PackRole;

typedef struct PackMember {
    PackRole role;
    int leader;    // A follower's: an index into the members.
    Vec3 position; // m
} PackMember;

typedef ARRAY(PackMember) Packs;

int pack_follower_count(const Packs *packs, int leader);

// The nearest leader within `range` of a place that has room for one more, or NO_LEADER.
int pack_nearest_leader(const Packs *packs, Vec3 place, float range);

// Makes a loner follow the nearest leader with room. False if there is none within `range`.
bool pack_join(Packs *packs, int member, float range);

// Makes a follower a loner, and does nothing to any other.
void pack_leave(Packs *packs, int member);

// Makes a member an outsider. If it led a pack, each follower in turn joins the nearest leader
// with room; the first that finds none takes over as a leader.
void pack_remove(Packs *packs, int member);

// A follower's place in the wedge behind its leader, who faces along a unit vector.
Vec3 pack_formation_slot(const Packs *packs, int follower, Vec3 facing, float spacing);

// A ring round each leader, and a line to it from each follower.
void pack_debug_lines(const Packs *packs, DebugLines *lines);
