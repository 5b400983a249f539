// Flight with nothing to hunt: circling nodes, gliding and climbing, and patrolling their chains.
#pragma once

#include "base/debug_lines.h"

typedef struct FlightNode {
    Vec3 centre;     // m; its height is not used.
    float radius;    // m
    float low, high; // m: a flier glides down to the one, then climbs to the other.
    int next;        // The node that follows it in its chain; itself if it stands alone.
} FlightNode;

typedef struct Wings {
    float speed;      // m/s in plan
    float sink_rate;  // m/s, gliding
    float climb_rate; // m/s
} Wings;

// Zeroed, it glides toward node 0.
typedef struct Soarer {
    int node;
    bool climbing;
    float circled; // rad round this node; after a whole turn it goes on to the next.
} Soarer;

// The velocity to fly at for the next `time_step` seconds.
Vec3 soaring_step(Soarer *soarer, const FlightNode *nodes, Wings wings, Vec3 position,
                  float time_step);

// Each node's two rings, and an arrow to the next.
void soaring_debug_lines(const FlightNode *nodes, int count, DebugLines *lines);
