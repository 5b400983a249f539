// The columns of each tuning table, and the values that each may hold.
#include "io/arena/enemy_table.h"
#include "io/tuning/tuning_file.h"

#define CRAFT(member) MEMBER(CraftSpec, member)
static const Field CRAFT_FIELDS[] = {
    {"name", FIELD_TEXT, CRAFT(name)},
    {"mass_kg", FIELD_FLOAT, CRAFT(mass), 10, 1e5, .unit = "kg"},
    {"hull", FIELD_FLOAT, CRAFT(hull), 1, 1e5},
    {"thrust_n", FIELD_FLOAT, CRAFT(thrust), 1, 1e7, .unit = "N"},
    {"drag_kg_per_m", FIELD_FLOAT, CRAFT(drag), 0.01, 1e4, .unit = "kg/m"},
    {"skirt_friction", FIELD_FLOAT, CRAFT(skirt_friction), 0, 2},
    {"brake_friction", FIELD_FLOAT, CRAFT(brake_friction), 0.1, 10},
    {"grip", FIELD_FLOAT, CRAFT(grip), 0.1, 10},
    {"slip_time_s", FIELD_FLOAT, CRAFT(slip_time), 0.05, 3, .unit = "s"},
    {"keel_efficiency", FIELD_FLOAT, CRAFT(keel_efficiency), 0, 1},
    {"turn_rate_deg_per_s", FIELD_ANGLE, CRAFT(turn_rate), 10, 360, .unit = "deg/s"},
    {"air_brake_drag_kg_per_s", FIELD_FLOAT, CRAFT(air_brake_drag), 0, 1e5, .unit = "kg/s"},
    {"air_brake_turn_deg_per_s", FIELD_ANGLE, CRAFT(air_brake_turn), 0, 180, .unit = "deg/s"},
    {"boost_thrust_n", FIELD_FLOAT, CRAFT(boost_thrust), 0, 1e7, .unit = "N"},
    {"boost_time_s", FIELD_FLOAT, CRAFT(boost_time), 0.1, 600, .unit = "s"},
    {"recharge_time_s", FIELD_FLOAT, CRAFT(recharge_time), 0.1, 3600, .unit = "s"},
    {"ride_height_m", FIELD_FLOAT, CRAFT(ride_height), 0.6, 2, .unit = "m"},
    {"spring_rate_rad_per_s", FIELD_FLOAT, CRAFT(spring_rate), 1, 24, .unit = "rad/s"},
    {"spring_damping", FIELD_FLOAT, CRAFT(spring_damping), 0, 2},
};

#define ITEM(member) MEMBER(ItemSpec, member)
static const Field ITEM_FIELDS[] = {
    {"item", FIELD_CHOICE, ITEM(kind), .choices = ITEM_KIND_NAMES},
    {"uses", FIELD_INTEGER, ITEM(uses), 1, 1000},
    {"reload_s", FIELD_FLOAT, ITEM(reload), 0.02, 60, .unit = "s"},
    {"damage", FIELD_FLOAT, ITEM(damage), 0, 1e5},
    {"slowing", FIELD_FLOAT, ITEM(slowing), 0, 1},
    {"speed_m_per_s", FIELD_FLOAT, ITEM(speed), 0, 1000, .unit = "m/s"},
    {"mass_kg", FIELD_FLOAT, ITEM(mass), 0, 100, .unit = "kg"},
    {"duration_s", FIELD_FLOAT, ITEM(duration), 0, 600, .unit = "s"},
    {"blast_radius_m", FIELD_FLOAT, ITEM(blast_radius), 0, 100, .unit = "m"},
    {"mending", FIELD_FLOAT, ITEM(mending), 0, 1},
    {"thrust_gain", FIELD_FLOAT, ITEM(thrust_gain), 0, 5},
    {"weight_leading", FIELD_FLOAT, ITEM(weight_leading), 0, 1000},
    {"weight_last", FIELD_FLOAT, ITEM(weight_last), 0, 1000},
};

#define PERSONALITY(member) MEMBER(Personality, member)
static const Field PERSONALITY_FIELDS[] = {
    {"name", FIELD_TEXT, PERSONALITY(name)},
    {"braking_margin_s", FIELD_FLOAT, PERSONALITY(braking_margin), 0, 2, .unit = "s"},
    {"room_m", FIELD_FLOAT, PERSONALITY(room), 0, 5, .unit = "m"},
    {"passing", FIELD_FLOAT, PERSONALITY(passing), 0, 1},
    {"blocking", FIELD_FLOAT, PERSONALITY(blocking), 0, 1},
    {"weapon_use", FIELD_FLOAT, PERSONALITY(weapon_use), 0, 1},
    {"pad_weight", FIELD_FLOAT, PERSONALITY(pad_weight), 0, 10},
    {"pick_up_weight", FIELD_FLOAT, PERSONALITY(pick_up_weight), 0, 10},
    {"hazard_weight", FIELD_FLOAT, PERSONALITY(hazard_weight), 0, 10},
};

#define SKILL(member) MEMBER(Skill, member)
static const Field SKILL_FIELDS[] = {
    {"level", FIELD_CHOICE, SKILL(level), .choices = DIFFICULTY_NAMES},
    {"grip_use", FIELD_FLOAT, SKILL(grip_use), 0.1, 1},
    {"braking_margin_s", FIELD_FLOAT, SKILL(braking_margin), 0, 2, .unit = "s"},
    {"throttle", FIELD_FLOAT, SKILL(throttle), 0.2, 1},
    {"boost_rate_per_s", FIELD_FLOAT, SKILL(boost_rate), 0, 10, .unit = "1/s"},
    {"reaction_s", FIELD_FLOAT, SKILL(reaction), 0.01, 5, .unit = "s"},
    {"aggression", FIELD_FLOAT, SKILL(aggression), 0, 1},
};

#define FORMAT(FIELDS, Row)                                                                        \
    {                                                                                              \
        .fields = (FIELDS), .field_count = COUNT_OF(FIELDS), .row_size = sizeof(Row),              \
        .row_limit = MOST_TABLE_ROWS, .drop_repeated_rows = true                                   \
    }

const TableFormat TUNING_FORMATS[TUNING_TABLES] = {
    [TABLE_CRAFT] = FORMAT(CRAFT_FIELDS, CraftSpec),
    [TABLE_ITEMS] = FORMAT(ITEM_FIELDS, ItemSpec),
    [TABLE_PERSONALITIES] = FORMAT(PERSONALITY_FIELDS, Personality),
    [TABLE_SKILLS] = FORMAT(SKILL_FIELDS, Skill),
    [TABLE_ENEMIES] = FORMAT(ENEMY_FIELDS, EnemySpec),
};
