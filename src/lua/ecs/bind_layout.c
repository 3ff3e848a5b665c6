/// Binds struct descriptions, and the fields that the FFI cannot read or write by itself.
///
/// Lua names a value by its address, as a number. A value that Lua made owns its strings exactly
/// as one in a column does, so one setter serves both.
#include "base/reflect.h"
#include "lua/ecs/bindings.h"

#include <string.h>

/// In the order of `tecs_type`.
static const char *const type_names[] = {"int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t",
    "uint32_t", "int64_t", "uint64_t", "float", "double", "bool", "pointer", "entity", "string",
    "named", "enum", "struct", NULL};

static char *to_address(lua_State *L, int index)
{
    return (char *)(intptr_t)lua_tonumber(L, index); // NOLINT(performance-no-int-to-ptr)
}

static void *pin(lua_State *L, size_t size)
{
    void *memory = tecs_arena_take(&tecs_lua_host(L)->arena, size, _Alignof(max_align_t));
    if (memory == NULL) {
        tecs_lua_raise(L);
    }
    return memset(memory, 0, size);
}

static const char *pin_string(lua_State *L, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(pin(L, size), text, size);
}

static void push_choices(lua_State *L, const char *const *choices)
{
    lua_newtable(L);
    for (int index = 0; choices[index] != NULL; index++) {
        lua_pushstring(L, choices[index]);
        lua_rawseti(L, -2, index + 1);
    }
}

static void push_field_description(lua_State *L, const tecs_field *field)
{
    lua_newtable(L);
    lua_pushlightuserdata(L, (void *)field);
    lua_setfield(L, -2, "native");
    tecs_lua_set_string(L, "name", field->name);
    tecs_lua_set_string(L, "type", type_names[field->type - TECS_TYPE_INT8]);
    tecs_lua_set_number(L, "offset", field->offset);
    tecs_lua_set_number(L, "count", field->count);
    tecs_lua_set_number(L, "size", tecs_field_element_size(field));
    if (tecs_field_is_bounded(field)) {
        tecs_lua_set_number(L, "minimum", field->minimum);
        tecs_lua_set_number(L, "maximum", field->maximum);
    }
    if (field->type == TECS_TYPE_ENUM) {
        push_choices(L, field->choices);
        lua_setfield(L, -2, "choices");
    } else if (field->type == TECS_TYPE_STRUCT) {
        tecs_lua_push_layout(L, field->nested);
        lua_setfield(L, -2, "nested");
    }
}

void tecs_lua_push_layout(lua_State *L, const tecs_struct *layout)
{
    luaL_checkstack(L, LUA_MINSTACK, "describing a struct");
    lua_newtable(L);
    lua_pushlightuserdata(L, (void *)layout);
    lua_setfield(L, -2, "native");
    tecs_lua_set_string(L, "name", layout->name);
    tecs_lua_set_number(L, "size", layout->size);
    if (layout->defaults != NULL) {
        lua_pushlightuserdata(L, (void *)layout->defaults);
        lua_setfield(L, -2, "defaults");
    }
    lua_newtable(L);
    for (uint32_t index = 0; index < layout->field_count; index++) {
        push_field_description(L, &layout->fields[index]);
        lua_rawseti(L, -2, (int)index + 1);
    }
    lua_setfield(L, -2, "fields");
}

static const char *const *pin_choices(lua_State *L, int list)
{
    size_t count = lua_objlen(L, list);
    const char **choices = (const char **)pin(L, (count + 1) * sizeof *choices);
    for (size_t index = 0; index < count; index++) {
        lua_rawgeti(L, list, (int)index + 1);
        choices[index] = pin_string(L, tecs_lua_check_string(L, -1, "each choice of an enum"));
        lua_pop(L, 1);
    }
    return choices;
}

/// Reads {name, type, count, names, choices} from the top of the stack.
static void read_field(lua_State *L, tecs_field *field)
{
    int source = lua_gettop(L);
    lua_getfield(L, source, "name");
    field->name = pin_string(L, tecs_lua_check_string(L, -1, "the name of a field"));
    lua_getfield(L, source, "type");
    field->type = TECS_TYPE_INT8 + tecs_lua_check_choice(L, -1, field->name, type_names);
    // Only a type's own `serialize` can save what a pointer stands for.
    field->transient = field->type == TECS_TYPE_POINTER;
    lua_getfield(L, source, "count");
    field->count = (uint32_t)lua_tointeger(L, -1);
    lua_getfield(L, source, "names");
    field->names = lua_touserdata(L, -1);
    lua_getfield(L, source, "choices");
    field->choices = lua_istable(L, -1) ? pin_choices(L, lua_gettop(L)) : NULL;
    lua_settop(L, source);
}

/// defineLayout(name, fields, isEdge) lays the fields out as C would, and describes the result.
static int define_layout(lua_State *L)
{
    tecs_struct *layout = pin(L, sizeof *layout);
    layout->name = pin_string(L, luaL_checkstring(L, 1));
    layout->field_count = (uint32_t)lua_objlen(L, 2);
    tecs_field *fields = pin(L, layout->field_count * sizeof *fields);
    layout->fields = fields;

    size_t size = lua_toboolean(L, 3) ? sizeof(tecs_entity) : 0;
    layout->alignment = (uint32_t)TECS_MAX(size, 1);
    for (uint32_t index = 0; index < layout->field_count; index++) {
        lua_rawgeti(L, 2, (int)index + 1);
        read_field(L, &fields[index]);
        lua_pop(L, 1);
        uint32_t element_size = tecs_field_element_size(&fields[index]);
        size = tecs_align_up(size, element_size);
        fields[index].offset = (uint32_t)size;
        size += (size_t)element_size * tecs_field_length(&fields[index]);
        layout->alignment = TECS_MAX(layout->alignment, element_size);
        if (size > TECS_MAX_COMPONENT_SIZE) {
            tecs_lua_error(L, "%s: the struct is larger than the limit of %u bytes", layout->name,
                TECS_MAX_COMPONENT_SIZE);
        }
    }
    layout->size = (uint32_t)tecs_align_up(size, layout->alignment);
    tecs_lua_check(L, tecs_struct_validate(layout, layout->name));
    tecs_lua_push_layout(L, layout);
    return 1;
}

typedef void (*string_fn)(const char **text, void *context);

static void visit_strings(const tecs_struct *layout, char *value, string_fn visit, void *context)
{
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const tecs_field *field = &layout->fields[index];
        if (field->type != TECS_TYPE_STRING && field->type != TECS_TYPE_STRUCT) {
            continue;
        }
        char *element = value + field->offset;
        for (uint32_t position = 0; position < tecs_field_length(field); position++) {
            if (field->type == TECS_TYPE_STRING) {
                visit((const char **)(void *)element, context);
            } else {
                visit_strings(field->nested, element, visit, context);
            }
            element += tecs_field_element_size(field);
        }
    }
}

static void pin_in_place(const char **text, void *L)
{
    if (*text != NULL) {
        *text = pin_string(L, *text);
    }
}

void tecs_lua_pin_strings(lua_State *L, const tecs_struct *layout, void *value)
{
    visit_strings(layout, value, pin_in_place, L);
}

static void duplicate_in_place(const char **text, void *failed)
{
    if (*text != NULL) {
        *text = tecs_duplicate_string(*text);
        *(bool *)failed |= *text == NULL;
    }
}

static void free_in_place(const char **text, void *context)
{
    (void)context;
    tecs_free(*text);
    *text = NULL;
}

static void own_strings_or_raise(lua_State *L, const tecs_struct *layout, char *value)
{
    bool failed = false;
    visit_strings(layout, value, duplicate_in_place, &failed);
    if (failed) {
        visit_strings(layout, value, free_in_place, NULL);
        tecs_lua_raise(L);
    }
}

/// ownStrings(layout, instance) replaces each borrowed string with a copy.
static int own_strings(lua_State *L)
{
    own_strings_or_raise(L, lua_touserdata(L, 1), tecs_lua_to_memory(L, 2));
    return 0;
}

/// freeStrings(layout, instance)
static int free_strings(lua_State *L)
{
    visit_strings(lua_touserdata(L, 1), tecs_lua_to_memory(L, 2), free_in_place, NULL);
    return 0;
}

/// The field at index 1, moved to offset 0 and, if a position is at index 3, cut to one element.
/// Returns its place in the struct whose address is at index 2.
static char *select_field(lua_State *L, tecs_field *field)
{
    *field = *(const tecs_field *)lua_touserdata(L, 1);
    char *place = to_address(L, 2) + field->offset;
    field->offset = 0;
    if (!lua_isnil(L, 3)) {
        int64_t last = tecs_field_length(field) - 1;
        place += tecs_lua_check_integer(L, 3, "an array index", 0, last) *
            tecs_field_element_size(field);
        field->count = 0;
    }
    return place;
}

/// storeField(field, address, position, value, owner) changes nothing if it raises.
static int store_field(lua_State *L)
{
    tecs_field field;
    char *place = select_field(L, &field);
    tecs_struct alone = {.fields = &field, .field_count = 1};
    size_t size = (size_t)tecs_field_element_size(&field) * tecs_field_length(&field);
    const char *owner = luaL_checkstring(L, 5);

    char *staged = memcpy(lua_newuserdata(L, size), place, size);
    tecs_lua_check_field(L, 4, owner, &field, staged);
    own_strings_or_raise(L, &alone, staged);
    visit_strings(&alone, place, free_in_place, NULL);
    memcpy(place, staged, size);
    return 0;
}

/// loadElement(field, address, position)
static int load_element(lua_State *L)
{
    tecs_field field;
    const char *place = select_field(L, &field);
    tecs_lua_push_element(L, &field, place);
    return 1;
}

/// structToTable(layout, address)
static int struct_to_table(lua_State *L)
{
    tecs_lua_push_struct(L, lua_touserdata(L, 1), to_address(L, 2));
    return 1;
}

const luaL_Reg tecs_lua_layout_functions[] = {
    {"defineLayout", define_layout},
    {"ownStrings", own_strings},
    {"freeStrings", free_strings},
    {"storeField", store_field},
    {"loadElement", load_element},
    {"structToTable", struct_to_table},
    {NULL, NULL},
};
