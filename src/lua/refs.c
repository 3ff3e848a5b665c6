/// Lua values that C holds.
///
/// A value lies in a table of its owner, where the collector sees it, and C holds a counted
/// reference to that place. Releasing one only lists it; the next call into Lua empties the place.
#include "lua/state.h"

tecs_lua_keeper *tecs_lua_open_keeper(lua_State *L)
{
    tecs_lua *host = tecs_lua_host(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_KEEPERS);
    tecs_lua_keeper *keeper = TECS_NEW(tecs_lua_keeper);
    if (keeper == NULL) {
        tecs_lua_raise(L);
    }
    *keeper = (tecs_lua_keeper){.host = host, .holders = 1, .open = true};
    host->holders++;
    lua_pushlightuserdata(L, keeper);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return keeper;
}

static void drop_keeper(tecs_lua_keeper *keeper)
{
    if (--keeper->holders == 0) {
        tecs_lua *host = keeper->host;
        tecs_free(keeper);
        tecs_lua_drop(host);
    }
}

static void recycle(tecs_lua_ref *ref)
{
    ref->next = ref->host->free_refs;
    ref->host->free_refs = ref;
}

static tecs_lua_ref *pop(tecs_lua_ref **list)
{
    tecs_lua_ref *ref = *list;
    *list = ref->next;
    return ref;
}

void tecs_lua_close_keeper(tecs_lua_keeper *keeper)
{
    keeper->open = false;
    while (keeper->released != NULL) {
        recycle(pop(&keeper->released));
    }
    drop_keeper(keeper);
}

/// Pushes nil if the keeper's owner has been collected.
static void push_values(lua_State *L, tecs_lua_keeper *keeper)
{
    lua_rawgeti(L, LUA_REGISTRYINDEX, TECS_LUA_KEEPERS);
    lua_pushlightuserdata(L, keeper);
    lua_rawget(L, -2);
    lua_remove(L, -2);
}

void tecs_lua_sweep(lua_State *L, tecs_lua_keeper *keeper)
{
    push_values(L, keeper);
    while (keeper->released != NULL && lua_istable(L, -1)) {
        tecs_lua_ref *ref = pop(&keeper->released);
        lua_pushnil(L);
        lua_rawseti(L, -2, (int)ref->index);
        recycle(ref);
    }
    lua_pop(L, 1);
}

static tecs_lua_ref *add_ref(tecs_lua *host)
{
    if (!tecs_array_make_room(&host->refs)) {
        return NULL;
    }
    tecs_lua_ref *ref = TECS_ARENA_NEW(&host->arena, tecs_lua_ref, 1);
    if (ref != NULL) {
        ref->index = host->refs.count;
        tecs_array_append(&host->refs, ref);
    }
    return ref;
}

tecs_lua_ref *tecs_lua_take_ref(tecs_lua *host, tecs_lua_keeper *keeper)
{
    tecs_lua_ref *ref = NULL;
    if (keeper != NULL && keeper->released != NULL) {
        ref = pop(&keeper->released);
    } else {
        ref = host->free_refs != NULL ? pop(&host->free_refs) : add_ref(host);
    }
    if (ref == NULL) {
        return NULL;
    }
    *ref = (tecs_lua_ref){.host = host, .keeper = keeper, .index = ref->index, .holders = 1};
    host->holders++;
    if (keeper != NULL) {
        keeper->holders++;
    } else {
        host->empty_refs++;
    }
    return ref;
}

static void store(lua_State *L, const tecs_lua_ref *ref, int index)
{
    lua_pushvalue(L, index);
    push_values(L, ref->keeper);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (int)ref->index);
    lua_pop(L, 1);
}

void tecs_lua_fill_ref(lua_State *L, tecs_lua_ref *ref, tecs_lua_keeper *keeper, int index)
{
    ref->host->empty_refs--;
    ref->keeper = keeper;
    keeper->holders++;
    store(L, ref, index);
}

tecs_lua_ref *tecs_lua_keep(lua_State *L, int owner, int index)
{
    tecs_lua *host = tecs_lua_host(L);
    tecs_lua_keeper *keeper = host->keeper;
    if (owner != 0) {
        const tecs_lua_handle *handle = tecs_lua_to_handle(L, owner, NULL);
        if (handle == NULL || handle->keeper == NULL) {
            tecs_lua_error(L, "a value cannot be kept by an object that has been destroyed");
        }
        keeper = handle->keeper;
    }
    tecs_lua_ref *ref = tecs_lua_take_ref(host, keeper);
    if (ref == NULL) {
        tecs_lua_raise(L);
    }
    store(L, ref, index);
    return ref;
}

void tecs_lua_release(void *ref)
{
    tecs_lua_ref *self = ref;
    if (self == NULL || --self->holders > 0) {
        return;
    }
    tecs_lua *host = self->host;
    tecs_lua_keeper *keeper = self->keeper;
    if (keeper != NULL && keeper->open) {
        self->next = keeper->released;
        keeper->released = self;
    } else {
        recycle(self);
    }
    if (keeper != NULL) {
        drop_keeper(keeper);
    } else {
        host->empty_refs--;
    }
    tecs_lua_drop(host);
}

tecs_lua_ref *tecs_lua_find_ref(const tecs_lua *host, uint32_t index)
{
    tecs_lua_ref *ref = index < host->refs.count ? host->refs.items[index] : NULL;
    return ref != NULL && ref->holders > 0 ? ref : NULL;
}

static bool has_value(const tecs_lua_ref *ref)
{
    return ref->keeper != NULL && ref->keeper->open;
}

void tecs_lua_push_ref(lua_State *L, const tecs_lua_ref *ref)
{
    if (!has_value(ref)) {
        lua_pushnil(L);
        return;
    }
    push_values(L, ref->keeper);
    if (lua_istable(L, -1)) {
        lua_rawgeti(L, -1, (int)ref->index);
        lua_remove(L, -2);
    }
}

typedef struct invocation {
    const tecs_lua_ref *ref;
    tecs_lua_body body;
    void *data;
} invocation;

static void run_invocation(lua_State *L, void *data)
{
    const invocation *call = data;
    tecs_lua_keeper *keeper = call->ref->keeper;
    if (keeper->released != NULL) {
        tecs_lua_sweep(L, keeper);
    }
    if (keeper->host->keeper->released != NULL) {
        tecs_lua_sweep(L, keeper->host->keeper);
    }
    push_values(L, keeper);
    if (lua_istable(L, 1)) {
        lua_rawgeti(L, 1, (int)call->ref->index);
        lua_rawgeti(L, 1, 0);
        lua_remove(L, 1);
        call->body(L, call->data);
    }
}

tecs_result tecs_lua_invoke(const tecs_lua_ref *ref, tecs_lua_body body, void *data)
{
    if (!has_value(ref) || ref->host->L == NULL) {
        return TECS_OK;
    }
    invocation call = {ref, body, data};
    return tecs_lua_run(ref->host, run_invocation, &call);
}
