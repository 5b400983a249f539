// The built-in scenes, while a restless user builds, throws, drives, rewinds and undoes.
#include "game/scene/scene_world.h"
#include "io/scene_file.h"
#include "programs/soak/soak.h"
#include "workbench/sandbox/session.h"

#define PLAY_REACH 6.0F // m from the origin

enum {
    TICKS_PER_GESTURE = 300,
    BODY_TICKS = 1000000, // An episode ends when bodies times ticks come to this.
    MAX_HEAP_MB = 200,    // What the sandbox promises, with all its history.
    LONGEST_REWIND = 240, // ticks
};

static void add_something(Session *session, Random *random, Vec3 place) {
    SpawnDef order = {.prefab = (Prefab)random_below(random, PREFAB_COUNT), .ground = place};
    order.size = random_between(random, 0.2F, 2);
    order.mass = random_between(random, 0.1F, 100);
    order.heading = random_between(random, -PI, PI);
    Error refusal;
    building_add(session, order, &refusal);
}

static void meddle_with(Session *session, Random *random, int body, Vec3 place) {
    Error refusal;
    int choice = random_below(random, 5);
    if (choice == 0) {
        building_copy(session, body, &refusal);
    } else if (choice == 1) {
        building_toggle_frozen(session, body, &refusal);
    } else if (choice == 2) {
        session_edit(session, (SceneEdit){EDIT_REMOVE, body}, EFFORT_WORK);
    } else if (choice == 3) {
        session_edit(session, (SceneEdit){EDIT_GRAB, .grab = {body, VEC3_ZERO, place}},
                     EFFORT_PLAY);
    } else {
        SceneEdit throw = {EDIT_LAUNCH, body, .launch.velocity = random_in_ball(random, 20)};
        throw.launch.spin = random_in_ball(random, 20);
        session_edit(session, throw, EFFORT_PLAY);
    }
}

static void make_gesture(Session *session, Random *random) {
    const SceneWorld *world = session_world(session);
    Vec3 place = random_in_ball(random, PLAY_REACH);
    place.y = fabsf(place.y);
    int body = random_below(random, world->scene.bodies.count + 1);
    int choice = random_below(random, 10);
    Error refusal;
    if (choice < 2) {
        add_something(session, random, place);
    } else if (choice == 2) {
        building_shoot(session, place, vec3_unit(vec3_scale(place, -1)), &refusal);
    } else if (choice == 3) {
        session_seek(session, world->engine->tick - random_below(random, LONGEST_REWIND));
    } else if (choice == 4) {
        history_undo(&session->history);
    } else if (choice == 5) {
        session_edit(session, (SceneEdit){EDIT_GRAB, .grab.body = NO_BODY}, EFFORT_PLAY);
    } else if (scene_world_moves(world, body)) {
        meddle_with(session, random, body, place);
    }
}

// A scene has no walls, so a craft may fall from its floor; but never past a scene's reach.
static bool tend_body(Session *session, Random *random, int body, Error *error) {
    const SceneWorld *world = session_world(session);
    Transform pose = physics_body_pose(world->engine->world, scene_world_handle(world, body));
    const char *name = world->scene.bodies.items[body].label.name;
    if (!vec3_is_finite(quat_rotate(pose.rotation, pose.position))) {
        return error_set(error, "\"%s\" is not a number", name);
    }
    const Craft *craft = scene_body_craft(world, body);
    if (craft != NULL && random_chance(random, 0.1F)) {
        SceneEdit drive = {EDIT_DRIVE, body, .command = craft->command};
        soak_jostle(random, &drive.command);
        session_edit(session, drive, EFFORT_PLAY);
    }
    return craft == NULL || vec3_length(pose.position) < MAX_SCENE_COORD ||
           error_set(error, "\"%s\" is outside the world", name);
}

static bool play(Episode *episode, Session *session, Error *error) {
    const SceneWorld *world = session_world(session);
    double allowed = episode->seconds;
    bool is_sound = true;
    episode->seconds = 0;
    for (int work = 0; is_sound && episode->seconds < allowed && work < BODY_TICKS;
         work += world->scene.bodies.count) {
        if (random_below(&episode->random, TICKS_PER_GESTURE) == 0) {
            make_gesture(session, &episode->random);
        }
        session_step(session);
        episode->seconds += 1 / world->state.settings.rate;
        for (int body = 0; is_sound && body < world->scene.bodies.count; body++) {
            is_sound = !scene_world_moves(world, body) ||
                       tend_body(session, &episode->random, body, error);
        }
    }
    return is_sound && (soak_heap_megabytes() < MAX_HEAP_MB ||
                        error_set(error, "the heap reached %.0f MB", soak_heap_megabytes()));
}

bool soak_sandbox(Episode *episode, Error *error) {
    NameList names = {0};
    folder_list(&names, data_path("models/scenes").text, SCENE_FILES.extension);
    snprintf(episode->level, sizeof episode->level, "%s",
             names.items[episode->number % names.count]);
    name_list_free(&names);
    Scene scene;
    if (!scene_load(&scene, episode->level, error)) {
        return false;
    }
    SceneWorld *world = scene_world_create(&scene, episode->tuning, error);
    scene_free(&scene);
    if (world == NULL) {
        return false;
    }
    Session session = session_start(world);
    bool is_sound = play(episode, &session, error);
    session_free(&session);
    return is_sound;
}
