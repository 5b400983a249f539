// Adding, replacing and removing shapes and links. An edit only queues the cells that it touches.
#include "nav/mesh/mesh.h"

typedef void CellChange(NavMesh *mesh, Cell *cell, int shape);

static void enter_cell(NavMesh *mesh, Cell *cell, int shape) {
    int member = mesh->vacant_member;
    if (member == NO_MEMBER) {
        member = ARRAY_PUSH(&mesh->members, (Member){0});
    } else {
        mesh->vacant_member = mesh->members.items[member].next;
    }
    mesh->members.items[member] = (Member){shape, cell->first_member};
    cell->first_member = member;
    cell->sheet_count += mesh->shapes.items[shape].role == NAV_SHEET;
}

static void leave_cell(NavMesh *mesh, Cell *cell, int shape) {
    Member *members = mesh->members.items;
    int *link = &cell->first_member;
    while (members[*link].shape != shape) {
        link = &members[*link].next;
    }
    int member = *link;
    *link = members[member].next;
    members[member].next = mesh->vacant_member;
    mesh->vacant_member = member;
    cell->sheet_count -= mesh->shapes.items[shape].role == NAV_SHEET;
}

static void change_cells(NavMesh *mesh, int shape, CellChange *change) {
    const Shape *changed = &mesh->shapes.items[shape];
    if (changed->role == NAV_SHEET || (changed->role != NAV_AREA && changed->is_in_atlas)) {
        mesh->may_have_opened = true;
    }
    Box cells = mesh_cells_under(mesh, changed->bounds);
    for (int row = cells.min.y; row <= cells.max.y; row++) {
        for (int column = cells.min.x; column <= cells.max.x; column++) {
            int index = mesh_cell_index(mesh, column, row);
            Cell *cell = &mesh->cells[index];
            change(mesh, cell, shape);
            bool wanted = cell->sheet_count > 0 && !mesh_is_streamed(mesh);
            if (wanted || cell->chunk != NULL || cell->draft != NULL) {
                mesh_enqueue(mesh, index);
            }
        }
    }
}

static NavError make_trial(NavMesh *mesh, const NavShape *shape) {
    const float rounding = 0.001F; // m
    NavError error = shape_make(&mesh->trial, shape, mesh->settings.step_height / 2 + rounding);
    bool within = box_contains(mesh->bounds, mesh->trial.bounds.min) &&
                  box_contains(mesh->bounds, mesh->trial.bounds.max);
    return error == NAV_OK && shape->role == NAV_SHEET && !within ? NAV_ERROR_OUT_OF_RANGE : error;
}

// A slot keeps its array of edges from one shape to the next.
static void accept_trial(NavMesh *mesh, int slot) {
    Shape *shape = &mesh->shapes.items[slot];
    SegmentArray edges = shape->edges;
    ARRAY_COPY(&edges, &mesh->trial.edges);
    *shape = mesh->trial;
    shape->edges = edges;
    change_cells(mesh, slot, enter_cell);
}

static void give_handle(Handle *to, Handle handle) {
    if (to != NULL) {
        *to = handle;
    }
}

NavError nav_mesh_add(NavMesh *mesh, const NavShape *shape, Handle *handle) {
    NavError error = make_trial(mesh, shape);
    if (error != NAV_OK) {
        give_handle(handle, NO_HANDLE);
        return error;
    }
    Handle slot = pool_take(&mesh->shape_pool);
    if (slot.index == mesh->shapes.count) {
        ARRAY_PUSH(&mesh->shapes, (Shape){0});
    }
    accept_trial(mesh, slot.index);
    give_handle(handle, slot);
    return NAV_OK;
}

NavError nav_mesh_replace(NavMesh *mesh, Handle handle, const NavShape *shape) {
    if (!pool_holds(&mesh->shape_pool, handle)) {
        return NAV_ERROR_STALE_HANDLE;
    }
    NavError error = make_trial(mesh, shape);
    if (error == NAV_OK && !shape_equal(&mesh->trial, &mesh->shapes.items[handle.index])) {
        change_cells(mesh, handle.index, leave_cell);
        accept_trial(mesh, handle.index);
    }
    return error;
}

NavError nav_mesh_remove(NavMesh *mesh, Handle handle) {
    if (!pool_holds(&mesh->shape_pool, handle)) {
        return NAV_ERROR_STALE_HANDLE;
    }
    change_cells(mesh, handle.index, leave_cell);
    pool_release(&mesh->shape_pool, handle);
    return NAV_OK;
}

// Paths that pass either end of a link that has come or gone are no longer current.
static void announce_link(NavMesh *mesh, const NavLink *link) {
    mesh->revision++;
    const Vec3 ends[] = {link->from, link->to};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        int cell = mesh_cell_at(mesh, point_from_world(ends[i]));
        if (cell != NO_CELL) {
            mesh->cells[cell].changed_at = mesh->revision;
        }
    }
}

NavError nav_mesh_add_link(NavMesh *mesh, const NavLink *link, Handle *handle) {
    give_handle(handle, NO_HANDLE);
    if (!position_in_range(link->from) || !position_in_range(link->to)) {
        return NAV_ERROR_OUT_OF_RANGE;
    }
    if (!(link->cost >= 0 && isfinite(link->cost) && link->largest_radius >= 0)) {
        return NAV_ERROR_BAD_VALUE;
    }
    Handle slot = pool_take(&mesh->link_pool);
    ARRAY_RESIZE(&mesh->links, pool_slot_count(&mesh->link_pool));
    mesh->links.items[slot.index] = *link;
    announce_link(mesh, link);
    give_handle(handle, slot);
    return NAV_OK;
}

NavError nav_mesh_remove_link(NavMesh *mesh, Handle handle) {
    if (!pool_holds(&mesh->link_pool, handle)) {
        return NAV_ERROR_STALE_HANDLE;
    }
    announce_link(mesh, &mesh->links.items[handle.index]);
    pool_release(&mesh->link_pool, handle);
    return NAV_OK;
}
