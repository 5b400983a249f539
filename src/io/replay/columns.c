// These tables are the file format: to change one is to make a new version of it.
#include "io/replay/columns.h"

#include "game/engine.h"

#include <stddef.h>

typedef enum ColumnType { REAL, WHOLE, FLAG } ColumnType;

// One member of a struct, or `count` floats in a row.
typedef struct Column {
    size_t offset;
    ColumnType type;
    int count;
    float steps;       // For each unit of a real number.
    float least, most; // In the member's own units.
} Column;

#define FAR 1e6F  // m
#define FAST 1e4F // m/s
#define LONG 1e6F // s
#define MANY 1e9F

// clang-format off
#define PLACE(at)        {at, REAL, 3, 128, -FAR, FAR}
#define ROTATION(at)     {at, REAL, 4, 1024, -1, 1}
#define VELOCITY(at)     {at, REAL, 3, 8, -FAST, FAST}
#define DIRECTION(at)    {at, REAL, 3, 64, -1, 1}
#define SHARE(at, steps) {at, REAL, 1, steps, -1, 1}
#define SECONDS(at)      {at, REAL, 1, 1000, 0, LONG}
#define NUMBER(at, least, most) {at, WHOLE, 1, 1, least, most}
#define YES_OR_NO(at)    {at, FLAG, 1, 1, 0, 1}

#define AT(member) offsetof(GameFrame, member)
static const Column FRAME[] = {
    NUMBER(AT(mode), MODE_RACE, MODE_SURVIVAL), NUMBER(AT(phase), PHASE_COUNTDOWN, PHASE_OVER),
    NUMBER(AT(laps), 0, MOST_LAPS), SECONDS(AT(time_left)),
    NUMBER(AT(wave), 0, MANY), NUMBER(AT(score), 0, MANY),
};
#undef AT

#define AT(member) offsetof(CraftFrame, member)
static const Column CRAFT[] = {
    PLACE(AT(pose.position)), ROTATION(AT(pose.rotation)), VELOCITY(AT(velocity)),
    PLACE(AT(ground_point)), DIRECTION(AT(ground_normal)),
    {AT(race.progress), REAL, 1, 2, -FAR, 100 * FAR},
    SECONDS(AT(race.lap_time)), {AT(race.gap), REAL, 1, 20, 0, LONG},
    SHARE(AT(command.thrust), 8), SHARE(AT(command.brake), 8), SHARE(AT(command.steer), 16),
    SHARE(AT(boost_energy), 64), SHARE(AT(slipstream), 4), SHARE(AT(surge), 4),
    SHARE(AT(hull), 200), SHARE(AT(command.pitch), 8),
    YES_OR_NO(AT(command.left_air_brake)), YES_OR_NO(AT(command.right_air_brake)),
    YES_OR_NO(AT(command.boost)), YES_OR_NO(AT(command.fire)),
    YES_OR_NO(AT(grounded)), YES_OR_NO(AT(absent)),
    {AT(scrape), REAL, 1, 1, 0, FAST}, PLACE(AT(scrape_point)), {AT(shield), REAL, 1, 16, 0, LONG},
    NUMBER(AT(variant), 0, MOST_TABLE_ROWS - 1), NUMBER(AT(place), 1, MOST_CRAFT),
    NUMBER(AT(item), ITEM_NONE, ITEM_KINDS - 1), NUMBER(AT(ammo), 0, MANY),
    NUMBER(AT(race.lap), 0, MOST_LAPS), SECONDS(AT(race.last_lap)), SECONDS(AT(race.best_lap)),
    SECONDS(AT(race.finish_time)), YES_OR_NO(AT(race.finished)), YES_OR_NO(AT(race.wrong_way)),
    NUMBER(AT(tally.rescues), 0, MANY), NUMBER(AT(tally.wall_hits), 0, MANY),
    NUMBER(AT(tally.shots), 0, MANY), NUMBER(AT(tally.hits), 0, MANY),
    NUMBER(AT(tally.kills), -MANY, MANY), NUMBER(AT(tally.deaths), 0, MANY),
    {AT(gauges), REAL, MODE_GAUGES, 128, -FAR, FAR},
};
#undef AT

#define AT(member) offsetof(ObjectFrame, member)
static const Column OBJECT[] = {
    NUMBER(AT(id.index), 0, MOST_OBJECTS - 1), NUMBER(AT(id.generation), 0, MANY),
    NUMBER(AT(kind), 0, MOST_OBJECT_KINDS - 1), NUMBER(AT(variant), 0, MANY),
    {AT(size), REAL, 3, 64, 0, FAST},
    PLACE(AT(pose.position)), ROTATION(AT(pose.rotation)), VELOCITY(AT(velocity)),
    SHARE(AT(wear), 32), SHARE(AT(pulse), 64),
};
#undef AT

#define AT(member) offsetof(GameEvent, member)
static const Column EVENT[] = {
    NUMBER(AT(kind), 0, 255), NUMBER(AT(craft), NO_CRAFT, MOST_CRAFT - 1),
    NUMBER(AT(other), NO_CRAFT, MOST_CRAFT - 1),
    PLACE(AT(position)), DIRECTION(AT(normal)), {AT(value), REAL, 1, 1000, -LONG, LONG},
};
// clang-format on

typedef struct Layout {
    const Column *columns;
    int count;
} Layout;

#define LAYOUT(columns) ((Layout){columns, COUNT_OF(columns)})

static int width_of(Layout layout) {
    int width = 0;
    for (int i = 0; i < layout.count; i++) {
        width += layout.columns[i].count;
    }
    return width;
}

int columns_most(void) {
    return width_of(LAYOUT(FRAME)) + MOST_CRAFT * width_of(LAYOUT(CRAFT)) +
           MOST_OBJECTS * width_of(LAYOUT(OBJECT));
}

static int number_of(const Column *column, const void *member, int index) {
    if (column->type != REAL) {
        return column->type == FLAG ? *(const bool *)member : *(const int *)member;
    }
    float value = clamp_float(((const float *)member)[index], column->least, column->most);
    return (int)lround((double)value * (double)column->steps);
}

static void put_record(IntArray *row, Layout layout, const void *record) {
    for (const Column *column = layout.columns; column < layout.columns + layout.count; column++) {
        for (int i = 0; i < column->count; i++) {
            ARRAY_PUSH(row, number_of(column, (const char *)record + column->offset, i));
        }
    }
}

static void set_member(const Column *column, void *member, int index, int number) {
    if (column->type == REAL) {
        float value = (float)(number / (double)column->steps);
        ((float *)member)[index] = clamp_float(value, column->least, column->most);
    } else if (column->type == WHOLE) {
        *(int *)member = clamp_int(number, (int)column->least, (int)column->most);
    } else {
        *(bool *)member = number != 0;
    }
}

// Returns where the next record's numbers begin.
static const int *get_record(const int *numbers, Layout layout, void *record) {
    for (const Column *column = layout.columns; column < layout.columns + layout.count; column++) {
        for (int i = 0; i < column->count; i++) {
            set_member(column, (char *)record + column->offset, i, *numbers++);
        }
    }
    return numbers;
}

void columns_from_frame(IntArray *row, const GameFrame *frame) {
    row->count = 0;
    put_record(row, LAYOUT(FRAME), frame);
    for (int i = 0; i < frame->craft.count; i++) {
        // The ground is stored from the hull, where it hardly changes.
        CraftFrame craft = frame->craft.items[i];
        craft.ground_point =
            craft.grounded ? vec3_sub(craft.ground_point, craft.pose.position) : VEC3_ZERO;
        put_record(row, LAYOUT(CRAFT), &craft);
    }
    for (int i = 0; i < frame->objects.count; i++) {
        put_record(row, LAYOUT(OBJECT), &frame->objects.items[i]);
    }
}

static Quat unit_rotation(Quat rounded) {
    return quat_dot(rounded, rounded) > 0 ? quat_unit(rounded) : QUAT_IDENTITY;
}

bool columns_to_frame(const IntArray *row, int craft_count, GameFrame *frame) {
    int for_objects = row->count - width_of(LAYOUT(FRAME)) - craft_count * width_of(LAYOUT(CRAFT));
    if (for_objects < 0 || for_objects % width_of(LAYOUT(OBJECT)) != 0) {
        return false;
    }
    const int *numbers = get_record(row->items, LAYOUT(FRAME), frame);
    frame->craft.count = frame->objects.count = 0;
    for (int i = 0; i < craft_count; i++) {
        CraftFrame craft = {0};
        numbers = get_record(numbers, LAYOUT(CRAFT), &craft);
        craft.pose.rotation = unit_rotation(craft.pose.rotation);
        craft.ground_point = vec3_add(craft.ground_point, craft.pose.position);
        craft.ground_normal = vec3_unit_or(craft.ground_normal, VEC3_UP);
        craft.place = min_int(craft.place, craft_count);
        ARRAY_PUSH(&frame->craft, craft);
    }
    while (numbers < row->items + row->count) {
        ObjectFrame object = {0};
        numbers = get_record(numbers, LAYOUT(OBJECT), &object);
        object.pose.rotation = unit_rotation(object.pose.rotation);
        ARRAY_PUSH(&frame->objects, object);
    }
    return true;
}

void columns_from_event(IntArray *row, const GameEvent *event) {
    row->count = 0;
    put_record(row, LAYOUT(EVENT), event);
}

GameEvent columns_to_event(const int row[EVENT_COLUMNS], int craft_count) {
    GameEvent event = {0};
    get_record(row, LAYOUT(EVENT), &event);
    event.craft = min_int(event.craft, craft_count - 1);
    bool names_a_sector = event.kind == EVENT_SECTOR;
    event.other = names_a_sector ? clamp_int(event.other, 0, SECTORS_PER_LAP - 1)
                                 : min_int(event.other, craft_count - 1);
    if (event.kind == EVENT_PICKED_UP || event.kind == EVENT_ITEM_USED) {
        event.value = clamp_float(event.value, ITEM_NONE, ITEM_KINDS - 1);
    }
    return event;
}
