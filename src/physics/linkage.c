// The substeps that a linkage needs: an island of many bodies on plain pinned joints.
//
// Its chains are solved exactly, so their length is no difficulty. What opens a joint is how fast
// its bodies spin, and how fast tension swings a link back into line.
#include "physics/joint_solver.h"
#include "physics/step.h"

// rad a substep:
#define MAX_ZIGZAG 0.8F
#define SLOWED_ZIGZAG 0.4F // Of a link that is given inertia.
#define MAX_TURN 0.125F    // A body that spins strays from its circle by about r (w h)^3.

#define MAX_CALM_SPIN 30.0F      // rad/s
#define MEMORY 4.0F              // s
#define MAX_EVEN_RATIO 4.0F      // Of masses that count as alike.
#define MAX_SLIGHT_LOAD 0.5F     // Of the mass of its chain.
#define MAX_NET_GAP 0.0008F      // m
#define MAX_SMALL_NET_GAP 0.002F // m, over how many times smaller than usual its bodies are

enum {
    MIN_CHAIN_JOINTS = 4, // With fewer than these, substeps cost too little to be worth saving.
    MIN_NET_JOINTS = 100,
    MAX_STIFFENED_JOINTS = 2048,
    MAX_LINKAGE_DOUBLINGS = 5,
};

// A link under tension F swings back into line at w^2 = F r / I. This is that for each newton.
static float zigzag_per_newton(const Body *body, Vec3 anchor) {
    Vec3 arm = vec3_sub(anchor, body->own_centre);
    float length = vec3_length(arm);
    float along = length > 0 ? vec3_dot(arm, mat3_apply(&body->inverse_inertia, arm)) / length : 0;
    return length * mat3_trace(&body->inverse_inertia) - along;
}

static void note_shape(const PhysicsWorld *world, int body, Linkage *linkage) {
    if (!linkage->has_fork) {
        const Joint *joints = world->state.joints.items;
        int second = joint_next_of(&joints[world_body(world, body)->first_joint], body);
        linkage->has_free_end |= second == NO_INDEX;
        linkage->has_fork = second != NO_INDEX && joint_next_of(&joints[second], body) != NO_INDEX;
    }
}

static void note_end(PhysicsWorld *world, const Joint *joint, const JointEnd *end,
                     Linkage *linkage) {
    if (!is_in_island(world, end->body)) {
        const Body *support = end->body != NO_INDEX ? world_body(world, end->body) : NULL;
        linkage->has_support = support == NULL || !support->awake;
        linkage->support =
            support == NULL ? end->anchor : transform_to_world(support->pose, end->anchor);
        return;
    }
    const Body *body = world_body(world, end->body);
    Island *own = &world->islands.items[end->body];
    own->zigzag =
        max_float(own->zigzag, joint->peak_tension * zigzag_per_newton(body, end->anchor));
    linkage->zigzag = max_float(linkage->zigzag, own->zigzag);
    linkage->spin = max_float(linkage->spin, vec3_length_squared(body->velocity.angular));
    note_shape(world, end->body, linkage);
}

// A soft joint stiffens with the substeps. If they came and went with each swing they would pump
// energy into it, and so it keeps the peak of the last few seconds.
static void note_joint(PhysicsWorld *world, Joint *joint, Linkage *linkage) {
    float kept = max_float(1 - world->state.settings.time_step / MEMORY, 0);
    float tension = min_float(vec3_length(joint->load.force), MAX_PUSH);
    joint->peak_tension = max_float(tension, kept * joint->peak_tension);
    joint->peak_stretch *= kept;
    linkage->stretch = max_float(linkage->stretch, joint->peak_stretch);
    linkage->joints++;
    linkage->is_measured |= tension > 0;
    note_end(world, joint, &joint->a, linkage);
    note_end(world, joint, &joint->b, linkage);
}

static bool is_one_chain(const Linkage *linkage) {
    return linkage->has_free_end && !linkage->has_fork;
}

static bool is_even(const Island *island) {
    float of_links = island->min_jointed_mass * (float)island->linkage.joints;
    return island->max_jointed_mass <= MAX_EVEN_RATIO * island->min_jointed_mass ||
           (is_one_chain(&island->linkage) &&
            island->jointed_mass <= (1 + MAX_SLIGHT_LOAD) * of_links);
}

static void note_plunge(const Body *body, Linkage *linkage) {
    Vec3 outward = vec3_unit(vec3_sub(body->centre, linkage->support));
    linkage->plunge += body->def.mass * square(vec3_dot(body->velocity.linear, outward));
    linkage->inverse_inertia =
        max_float(linkage->inverse_inertia, mat3_trace(&body->inverse_inertia) / 3);
}

// A load that snaps a slack chain taut hands the energy of its plunge to the links, which then spin
// at w^2 = m v^2 / (n I). One that only swings or hangs has none to hand over.
static bool is_upset(const Island *island) {
    const Linkage *linkage = &island->linkage;
    float snap = linkage->plunge * linkage->inverse_inertia / (float)linkage->joints;
    bool is_loaded_chain = is_one_chain(linkage) && !is_even(island);
    return linkage->joints < island->constraints ||
           (is_loaded_chain && max_float(snap, linkage->spin) > square(MAX_CALM_SPIN));
}

// Each change from one way of solving it to another jolts it, so an upset is long remembered. An
// even chain is rigid either way, and need not remember.
static void note_upset(PhysicsWorld *world, Joint *joint, Island *island) {
    float left = max_float(joint->upset_time - world->state.settings.time_step, 0);
    joint->upset_time = is_upset(island) ? MEMORY : left;
    bool forgets = is_one_chain(&island->linkage) && is_even(island);
    island->linkage.was_upset |= forgets ? is_upset(island) : joint->upset_time > 0;
}

void linkages_measure(PhysicsWorld *world) {
    for (PhysicsJoint handle = NO_HANDLE; physics_joint_next(world, &handle);) {
        Joint *joint = &world->state.joints.items[handle.index];
        Island *island = island_between(world, joint->a.body, joint->b.body);
        if (island != NULL && chains_can_take(world, joint)) {
            note_joint(world, joint, &island->linkage);
        }
    }
    for (int i = 0; world->state.joints.count > 0 && i < world->awake.count; i++) {
        Island *island = island_between(world, world->awake.items[i], NO_INDEX);
        if (island != NULL && island->linkage.has_support && !is_even(island)) {
            note_plunge(world_body(world, world->awake.items[i]), &island->linkage);
        }
    }
    for (PhysicsJoint handle = NO_HANDLE; physics_joint_next(world, &handle);) {
        Joint *joint = &world->state.joints.items[handle.index];
        Island *island = island_between(world, joint->a.body, joint->b.body);
        if (island != NULL && island->linkage.joints > 0) {
            note_upset(world, joint, island);
        }
    }
}

// The mean mass over the least.
static float unevenness(const Island *island) {
    return island->jointed_mass / (island->min_jointed_mass * (float)island->bodies);
}

static bool is_linkage(const Island *island) {
    const Linkage *linkage = &island->linkage;
    if (linkage->was_upset) {
        return false;
    }
    if (is_one_chain(linkage)) {
        return linkage->joints >= MIN_CHAIN_JOINTS && (is_even(island) || linkage->has_support);
    }
    return linkage->joints >= MIN_NET_JOINTS && unevenness(island) <= MAX_EVEN_RATIO;
}

// A straight chain cannot lengthen by turning its links, so its K is nearly singular. Were it rigid
// as a load snapped it taut, closing the least gap would fling them.
bool linkage_may_be_rigid(const Island *island) {
    return is_even(island) || is_linkage(island);
}

static bool is_loaded_linkage(const Island *island) {
    return !is_even(island) && is_one_chain(&island->linkage) && is_linkage(island);
}

// Under a heavy load, a light link would zigzag faster than a substep can follow. It is given just
// the inertia that slows it enough, up to a few times what a link of the mean mass would have. That
// leaves the load's own swing as it was. Andrews and others, "Geometric Stiffness for Real-time
// Constrained Multibody Dynamics", 2017.
float linkage_inertia_scale(const PhysicsWorld *world, int body, float substep) {
    float wanted = world->islands.items[body].zigzag * square(substep / SLOWED_ZIGZAG);
    const Island *island = island_between(world, body, NO_INDEX);
    if (wanted <= 1 || !is_loaded_linkage(island)) {
        return 1;
    }
    return min_float(wanted, unevenness(island) * square(MAX_ZIGZAG / SLOWED_ZIGZAG));
}

int linkage_doublings(const Island *island, float substep) {
    // Until a step has found the tension, nothing tells what a load will do.
    if (!is_linkage(island) || (!is_even(island) && !island->linkage.is_measured)) {
        return -1;
    }
    const Linkage *linkage = &island->linkage;
    float zigzag = linkage->zigzag / (is_loaded_linkage(island) ? unevenness(island) : 1);
    float rate_squared = max_float(zigzag / square(MAX_ZIGZAG), linkage->spin / square(MAX_TURN));
    // A net's joints are soft, and one that can afford it is made four times as stiff.
    int doublings = !is_one_chain(linkage) && linkage->joints <= MAX_STIFFENED_JOINTS ? 1 : 0;
    while (doublings < MAX_LINKAGE_DOUBLINGS &&
           rate_squared * square(substep) > (float)(1 << 2 * doublings)) {
        doublings++;
    }
    return doublings;
}

// A soft joint's gap goes as the substep squared. One that has been torn wide open by hand asks
// for no more than one doubling.
void linkage_note_gap(Joint *joint, float gap, float substep) {
    float stretch = min_float(gap, 2 * MAX_NET_GAP) / square(substep);
    joint->peak_stretch = max_float(joint->peak_stretch, stretch);
}

// Where a net's rows buckle, its loops jam, and neither its weight nor its speed foretells the
// load.
bool linkage_gapes(const Island *island, float substep) {
    bool has_loops = island->linkage.has_fork && island->linkage.joints > island->bodies;
    float allowed = min_float(MAX_NET_GAP, MAX_SMALL_NET_GAP / island->joint_smallness);
    return has_loops && island->linkage.stretch * square(substep) > allowed;
}

// A lone chain is stiffer. But contacts take turns with it, so if it has any, that helps only with
// its load, and not with its links.
float linkage_strain(const Island *island, float hanging) {
    float strain = hanging / island->min_jointed_mass - 1;
    if (island->linkage.joints < island->joints || island->linkage.has_fork) {
        return strain;
    }
    bool touches = island->constraints > island->joints;
    float of_links = touches ? min_float((float)island->joints, strain) : 0;
    return of_links + LONE_CHAIN_GIVE * (strain - of_links);
}
