// Moves many agents at once: all choose from the same picture, then all move.
#include "base/pool.h"
#include "nav/crowd/orca.h"
#include "nav/crowd/point_grid.h"
#include "nav/crowd/right_of_way.h"

#include <assert.h>

enum { NEIGHBOURS = 8 };

// Two agents on one spot have no direction to part in: the later one counts as this far to the
// side.
static const float NUDGE = 1e-3F; // m

// Agents look ahead for this many times as long as they take to stop.
static const float HORIZON_IN_STOPS = 3;

typedef struct Agent {
    CrowdDisc disc;
    float top_speed;    // m/s
    float acceleration; // m/s^2
    Vec2 preferred;     // m/s
    Claim claim;
} Agent;

struct Crowd {
    Pool pool;
    ARRAY(Agent) agents; // By handle index.
    ARRAY(Agent) moved;  // Working room, like the grid.
    PointGrid grid;
};

typedef struct Step {
    float time;           // s
    float largest_radius; // m
    CrowdWallFinder *find_walls;
    void *context;
} Step;

CrowdAgentDef crowd_default_agent(void) {
    return (CrowdAgentDef){.radius = 0.5F, .top_speed = 2, .acceleration = 8, .priority = 1};
}

Crowd *crowd_create(void) {
    return NEW(Crowd, 1);
}

void crowd_destroy(Crowd *crowd) {
    if (crowd != NULL) {
        pool_free(&crowd->pool);
        ARRAY_FREE(&crowd->agents);
        ARRAY_FREE(&crowd->moved);
        point_grid_free(&crowd->grid);
        free(crowd);
    }
}

void crowd_copy(Crowd *to, const Crowd *from) {
    pool_copy(&to->pool, &from->pool);
    ARRAY_COPY(&to->agents, &from->agents);
}

static bool is_positive(float value) {
    return value > 0 && isfinite(value);
}

Handle crowd_add(Crowd *crowd, const CrowdAgentDef *definition) {
    if (!isfinite(vec2_length(definition->position)) || !is_positive(definition->radius) ||
        !is_positive(definition->top_speed) || !is_positive(definition->acceleration) ||
        !is_positive(definition->priority)) {
        return NO_HANDLE;
    }
    Handle handle = pool_take(&crowd->pool);
    ARRAY_RESIZE(&crowd->agents, pool_slot_count(&crowd->pool));
    crowd->agents.items[handle.index] =
        (Agent){.disc = {definition->position, {0, 0}, definition->radius, definition->priority},
                .top_speed = definition->top_speed,
                .acceleration = definition->acceleration};
    return handle;
}

void crowd_remove(Crowd *crowd, Handle agent) {
    if (pool_holds(&crowd->pool, agent)) {
        pool_release(&crowd->pool, agent);
    }
}

void crowd_prefer(Crowd *crowd, Handle agent, Vec2 velocity) {
    if (pool_holds(&crowd->pool, agent) && isfinite(vec2_length(velocity))) {
        crowd->agents.items[agent.index].preferred = velocity;
    }
}

CrowdDisc crowd_agent(const Crowd *crowd, Handle agent) {
    return pool_holds(&crowd->pool, agent) ? crowd->agents.items[agent.index].disc : (CrowdDisc){0};
}

// Far enough for two like agents that meet at top speed to stop short of each other.
static float sight_range(const Agent *agent, const Step *step) {
    return 2 * agent->top_speed * agent->disc.stopping_time + agent->disc.radius +
           step->largest_radius;
}

static void file_agents(Crowd *crowd, Step *step) {
    float cell_size = SHORTEST_DIRECTION;
    for (int i = 0; i < crowd->agents.count; i++) {
        if (pool_slot_in_use(&crowd->pool, i)) {
            Agent *agent = &crowd->agents.items[i];
            agent->disc.stopping_time =
                max_float(agent->top_speed / agent->acceleration, 2 * step->time);
            point_grid_add(&crowd->grid, agent->disc.position, i);
            step->largest_radius = max_float(step->largest_radius, agent->disc.radius);
            cell_size = max_float(cell_size, sight_range(agent, step));
        }
    }
    point_grid_build(&crowd->grid, cell_size);
}

// Fills in the discs of the agent's neighbours, and gives way to any that has the better claim.
static int meet_neighbours(const Crowd *crowd, int index, const Step *step, CrowdDisc *discs,
                           Claim *claim) {
    const Agent *agent = &crowd->agents.items[index];
    Nearest nearest;
    point_grid_nearest(&crowd->grid, agent->disc.position, sight_range(agent, step), NEIGHBOURS + 1,
                       &nearest);
    int count = 0;
    for (int i = 0; i < nearest.count; i++) {
        const Agent *other = &crowd->agents.items[nearest.ids[i]];
        if (other != agent) {
            claim_give_way(claim, &agent->disc, &other->claim, &other->disc);
            discs[count] = other->disc;
            if (nearest.distances_squared[i] == 0) {
                discs[count].position.x += other > agent ? NUDGE : -NUDGE;
            }
            count++;
        }
    }
    return count;
}

// The last defence, for a wall that came too suddenly to brake for: a step takes the centre at
// most halfway to it.
static Vec2 stop_at_walls(const CrowdChoice *choice, Vec2 velocity) {
    CrowdDisc centre = {.position = choice->self.position};
    for (int i = 0; i < choice->wall_count; i++) {
        HalfPlane plane = orca_avoid_wall(&centre, choice->walls[i], 2 * choice->time_step);
        float away = vec2_dot(plane.normal, velocity);
        velocity = away < plane.least ? vec2_scale(velocity, plane.least / away) : velocity;
    }
    return velocity;
}

static Agent move_agent(const Crowd *crowd, int index, const Step *step) {
    Agent agent = crowd->agents.items[index];
    CrowdDisc neighbours[NEIGHBOURS + 1];
    CrowdWall walls[CROWD_MOST_WALLS];
    agent.claim = claim_own(&agent.disc, index, agent.preferred, agent.top_speed);
    CrowdChoice choice = {.self = agent.disc,
                          .reach_centre = agent.disc.velocity,
                          .reach = agent.acceleration * step->time,
                          .top_speed = agent.top_speed,
                          .horizon = HORIZON_IN_STOPS * agent.disc.stopping_time,
                          .wall_horizon = agent.disc.stopping_time,
                          .time_step = step->time,
                          .neighbours = neighbours,
                          .walls = walls};
    choice.neighbour_count = meet_neighbours(crowd, index, step, neighbours, &agent.claim);
    choice.preferred = agent.claim.wish;
    if (step->find_walls != NULL) {
        float range = agent.disc.radius + agent.top_speed * choice.wall_horizon;
        choice.wall_count =
            step->find_walls(step->context, agent.disc.position, range, walls, CROWD_MOST_WALLS);
    }
    agent.disc.velocity = stop_at_walls(&choice, crowd_choose_velocity(&choice));
    agent.disc.position = vec2_add_scaled(agent.disc.position, agent.disc.velocity, step->time);
    return agent;
}

void crowd_step(Crowd *crowd, float time_step, CrowdWallFinder *find_walls, void *context) {
    assert(time_step > 0);
    Step step = {.time = time_step, .find_walls = find_walls, .context = context};
    file_agents(crowd, &step);
    ARRAY_RESIZE(&crowd->moved, crowd->agents.count);
    for (int i = 0; i < crowd->agents.count; i++) {
        if (pool_slot_in_use(&crowd->pool, i)) {
            crowd->moved.items[i] = move_agent(crowd, i, &step);
        }
    }
    ARRAY_COPY(&crowd->agents, &crowd->moved);
}
