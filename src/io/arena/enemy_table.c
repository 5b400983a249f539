#include "io/arena/enemy_table.h"

#include "game/arena/enemy_spec.h"

// No radius above 5 m, since a gate is no wider.
#define ENEMY(member) MEMBER(EnemySpec, member)
const Field ENEMY_FIELDS[ENEMY_FIELD_COUNT] = {
    {"enemy", FIELD_CHOICE, ENEMY(kind), .choices = ENEMY_KIND_NAMES},
    {"cap", FIELD_INTEGER, ENEMY(cap), 1, 1000},
    {"first_wave", FIELD_INTEGER, ENEMY(first_wave), 1, 1000},
    {"first_count", FIELD_INTEGER, ENEMY(first_count), 0, 1000},
    {"growth", FIELD_FLOAT, ENEMY(growth), 0, 100},
    {"leader_every", FIELD_INTEGER, ENEMY(leader_every), 0, 1000},
    {"hull", FIELD_FLOAT, ENEMY(hull), 1, 1e5},
    {"mass_kg", FIELD_FLOAT, ENEMY(mass), 1, 1e5, .unit = "kg"},
    {"radius_m", FIELD_FLOAT, ENEMY(radius), 0.5, 5, .unit = "m"},
    {"speed_m_per_s", FIELD_FLOAT, ENEMY(speed), 1, 60, .unit = "m/s"},
    {"acceleration_m_per_s2", FIELD_FLOAT, ENEMY(acceleration), 1, 200, .unit = "m/s^2"},
    {"sight_m", FIELD_FLOAT, ENEMY(sight_range), 1, 500, .unit = "m"},
    {"cone_deg", FIELD_ANGLE, ENEMY(cone), 1, 360, .unit = "deg"},
    {"hearing", FIELD_FLOAT, ENEMY(hearing), 0, 10},
    {"notice_s", FIELD_FLOAT, ENEMY(notice_time), 0, 60, .unit = "s"},
    {"forget_s", FIELD_FLOAT, ENEMY(forget_time), 0.1, 600, .unit = "s"},
    {"attack_range_m", FIELD_FLOAT, ENEMY(attack_range), 1, 200, .unit = "m"},
    {"wind_up_s", FIELD_FLOAT, ENEMY(wind_up), 0.1, 10, .unit = "s"},
    {"reload_s", FIELD_FLOAT, ENEMY(reload), 0, 600, .unit = "s"},
    {"damage", FIELD_FLOAT, ENEMY(damage), 0, 1e5},
    {"shot_speed_m_per_s", FIELD_FLOAT, ENEMY(shot_speed), 5, 1000, .unit = "m/s"},
    {"blast_radius_m", FIELD_FLOAT, ENEMY(blast_radius), 0, 100, .unit = "m"},
    {"score", FIELD_INTEGER, ENEMY(score), 0, 10000},
};
