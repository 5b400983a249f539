// One row of models/tables/enemies.csv.
#pragma once

// The spawner fills the earlier kinds first.
typedef enum EnemyKind { ENEMY_HEAVY, ENEMY_HUNTER, ENEMY_DRONE, ENEMY_KINDS } EnemyKind;

extern const char *const ENEMY_KIND_NAMES[]; // Ends with NULL.

typedef struct EnemySpec {
    EnemyKind kind;
    int cap;            // The most that are alive at once.
    int first_wave;     // The wave that brings the first of them,
    int first_count;    // how many that is,
    float growth;       // and how many more each later wave brings.
    int leader_every;   // Every this-many-th leads a pack; 0 for a kind that works alone.
    float hull;         // The damage that destroys it.
    float mass;         // kg
    float radius;       // m
    float speed;        // m/s
    float acceleration; // m/s^2
    float sight_range;  // m
    float cone;         // rad, from one edge of its sight to the other
    float hearing;      // Scales the range of every sound; 0 is deaf.
    float notice_time;  // s in sight that make a craft known
    float forget_time;  // s out of sight that make it forgotten
    float attack_range; // m
    float wind_up;      // s of warning before each shot
    float reload;       // s after it
    float damage;
    float shot_speed;   // m/s
    float blast_radius; // m
    int score;
} EnemySpec;
