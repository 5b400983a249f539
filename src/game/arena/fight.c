#include "game/arena/fight.h"

#include "base/digest.h"
#include "game/arena/world/repair_pad.h"
#include "nav/debug.h"

// The arena's air is thicker than a circuit's, which brings the top speed down to about 40 m/s.
static const float AIR_DENSITY = 3;

// In battle the craft start a room apart; in survival, together in the middle.
static int first_waypoint(const Fight *fight, int craft) {
    int rooms = fight->arena->plan.rooms.count;
    int waypoints = fight->arena->spots[SPOT_WAYPOINT].count;
    int per_room = waypoints / rooms; // They are listed room by room.
    if (fight->match.setup.mode == MODE_SURVIVAL) {
        int middle_room = arena_room_at(fight->arena, VEC3_ZERO);
        return (middle_room * per_room + craft) % waypoints;
    }
    int room = craft % rooms;
    return room * per_room + craft / rooms;
}

static void add_fighters(Fight *fight) {
    const MatchSetup *setup = &fight->match.setup;
    for (int i = 0; i < setup->entrant_count; i++) {
        const Entrant *entrant = &setup->entrants[i];
        Craft *craft = craft_add(fight->engine, entrant->variant,
                                 fight_start_pose(fight, first_waypoint(fight, i)));
        craft->spec.drag *= AIR_DENSITY;
        Difficulty level = entrant->pilot == PILOT_OPPONENT ? setup->difficulty : DIFFICULTY_EXPERT;
        fight->fighters[i] =
            (Fighter){.pilot = pilot_start(&fight->engine->tuning.skills[level], setup->mode),
                      .spec = craft->spec};
    }
}

static Arena *generate_level(const MatchKit *kit, Error *error) {
    Arena *arena = arena_generate(kit->arena, kit->setup.seed, error);
    if (arena != NULL && arena->spots[SPOT_WAYPOINT].count < kit->setup.entrant_count) {
        error_set(error, "the arena is too small for %d craft: its rooms have starts for %d",
                  kit->setup.entrant_count, arena->spots[SPOT_WAYPOINT].count);
        arena_destroy(arena);
        return NULL;
    }
    return arena;
}

bool fight_begin(Fight *fight, const MatchClass *class, const MatchKit *kit, Error *error) {
    fight->arena = generate_level(kit, error);
    if (fight->arena == NULL) {
        return false;
    }
    match_begin(&fight->match, class, &kit->setup);
    fight->engine = engine_create(&kit->tuning, kit->setup.seed);
    fight->engine->mode = fight;
    fight->engine->wrecks_revive = false;
    engine_use_threads(fight->engine, kit->setup.threads);
    fight->terrain = terrain_build(fight->engine, fight->arena);
    fight->minds = ai_manager_create();
    add_fighters(fight);
    crates_begin(fight);
    if (kit->setup.items) {
        repair_pads_add(fight);
    }
    return true;
}

void fight_end(Fight *fight) {
    engine_destroy(fight->engine);
    terrain_free(&fight->terrain);
    crates_free(&fight->crates);
    arena_destroy(fight->arena);
    ai_manager_destroy(fight->minds);
    ARRAY_FREE(&fight->bodies);
    ARRAY_FREE(&fight->radii);
    ARRAY_FREE(&fight->sounds);
    ARRAY_FREE(&fight->places);
}

static Command command_for(Fight *fight, const Craft *craft, const Command *commands) {
    if (fight->match.setup.entrants[craft->id].pilot == PILOT_OUTSIDE) {
        return commands != NULL ? commands[craft->id] : (Command){0};
    }
    return pilot_command(&fight->fighters[craft->id].pilot, craft);
}

static bool may_be_rescued(const Fighter *fighter, const Craft *craft) {
    return craft->command.rescue && !craft->held && !craft->wrecked && fighter->rescue_wait == 0;
}

// Thrown over the outer wall, or out of the world.
static bool has_strayed(const Fight *fight, const Craft *craft) {
    Vec3 from_middle = vec3_abs(craft->motion.pose.position);
    return craft->absent || max_float(from_middle.x, from_middle.z) > fight->arena->half_span;
}

static void obey_requests(Fight *fight, Craft *craft) {
    Fighter *fighter = &fight->fighters[craft->id];
    fighter->rescue_wait = max_float(fighter->rescue_wait - TICK_SECONDS, 0);
    if (fighter->retired) {
        return;
    }
    if (craft->command.retire) {
        fighter->retired = true;
        craft_withdraw(fight->engine, craft);
    } else if (may_be_rescued(fighter, craft) || has_strayed(fight, craft)) {
        fight_rescue(fight, craft);
    }
}

void fight_step(Fight *fight, const Command *commands) {
    GameEngine *engine = fight->engine;
    for (int i = 0; i < engine->craft_count; i++) {
        engine->craft[i].held = fight->match.phase != PHASE_RUNNING;
        engine->craft[i].command = command_for(fight, &engine->craft[i], commands);
    }
    engine_step(engine);
    for (int i = 0; i < engine->craft_count; i++) {
        obey_requests(fight, &engine->craft[i]);
    }
    crates_update(fight);
}

// By kills, then fewer deaths, then hits, and last by id.
static bool is_ahead(const Craft *a, const Craft *b) {
    const int margins[] = {a->tally.kills - b->tally.kills, b->tally.deaths - a->tally.deaths,
                           a->tally.hits - b->tally.hits};
    for (int i = 0; i < COUNT_OF(margins); i++) {
        if (margins[i] != 0) {
            return margins[i] > 0;
        }
    }
    return a->id < b->id;
}

void fight_capture(const Fight *fight, GameFrame *frame) {
    const GameEngine *engine = fight->engine;
    engine_capture(engine, frame);
    for (int i = 0; i < engine->craft_count; i++) {
        CraftFrame *craft = &frame->craft.items[i];
        memcpy(craft->name, fight->match.setup.entrants[i].name, sizeof craft->name);
        craft->place = 1;
        for (int other = 0; other < engine->craft_count; other++) {
            craft->place += is_ahead(&engine->craft[other], &engine->craft[i]);
        }
    }
}

uint64_t fight_state_hash(const Match *match) {
    const Fight *fight = (const Fight *)match;
    return digest_int(engine_state_hash(fight->engine), fight->crates.stash.count);
}

void fight_debug_lines(const Match *match, unsigned overlays, DebugLines *lines) {
    const Fight *fight = (const Fight *)match;
    Vec3 centre = fight->engine->craft[0].motion.pose.position;
    engine_debug_lines(fight->engine, overlays, aabb_grow((Aabb){centre, centre}, RETURN_RANGE),
                       lines);
    if (overlays & OVERLAY_NAVMESH) {
        nav_draw_mesh(fight->terrain.mesh, centre, RETURN_RANGE, lines);
    }
    if (overlays & OVERLAY_LEVEL) {
        arena_debug_lines(fight->arena, lines);
        stash_debug_lines(&fight->crates.stash, lines);
    }
    for (int i = 0; i < fight->engine->craft_count; i++) {
        if (match->setup.entrants[i].pilot != PILOT_OUTSIDE) {
            pilot_debug_lines(fight, i, overlays, lines);
        }
    }
}
