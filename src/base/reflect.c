/// Looks up, checks and copies the descriptions of structs.
#include "base/reflect.h"

#include <string.h>

enum {
    DEEPEST_NESTING = 16
};

uint32_t tecs_field_element_size(const tecs_field *field)
{
    if (field == NULL) {
        return 0;
    }
    switch (field->type) {
    case TECS_TYPE_INT8:
    case TECS_TYPE_UINT8:
    case TECS_TYPE_BOOL:
        return 1;
    case TECS_TYPE_INT16:
    case TECS_TYPE_UINT16:
        return 2;
    case TECS_TYPE_INT32:
    case TECS_TYPE_UINT32:
    case TECS_TYPE_FLOAT:
    case TECS_TYPE_NAMED:
    case TECS_TYPE_ENUM:
        return 4;
    case TECS_TYPE_INT64:
    case TECS_TYPE_UINT64:
    case TECS_TYPE_DOUBLE:
    case TECS_TYPE_ENTITY:
        return 8;
    case TECS_TYPE_POINTER:
    case TECS_TYPE_STRING:
        return sizeof(void *);
    case TECS_TYPE_STRUCT:
        return field->nested != NULL ? field->nested->size : 0;
    }
    return 0;
}

const tecs_field *tecs_struct_field(const tecs_struct *layout, const char *name)
{
    if (layout == NULL || name == NULL) {
        return NULL;
    }
    for (uint32_t index = 0; index < layout->field_count; index++) {
        if (strcmp(layout->fields[index].name, name) == 0) {
            return &layout->fields[index];
        }
    }
    return NULL;
}

static tecs_result refuse_number(const char *owner, const tecs_field *field, double number)
{
    bool has_top = field->maximum < INT32_MAX;
    bool has_bottom = field->minimum > INT32_MIN;
    const char *name = field->name;
    if (!has_top && !has_bottom) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "%s: %s is %g; use a finite number", owner, name, number);
    }
    if (!has_top && field->minimum > 0 && field->minimum <= FLT_MIN) {
        return tecs_fail(
            TECS_ERR_ARGUMENT, "%s: %s is %g; use a finite number above 0", owner, name, number);
    }
    if (field->minimum > 0 && field->minimum <= FLT_MIN) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s: %s is %g; use a number above 0 and at most %.10g",
            owner, name, number, field->maximum);
    }
    if (!has_top) {
        return tecs_fail(TECS_ERR_ARGUMENT, "%s: %s is %g; use a finite number of at least %g",
            owner, name, number, field->minimum);
    }
    return tecs_fail(TECS_ERR_ARGUMENT, "%s: %s is %.10g; use a number from %.10g to %.10g", owner,
        name, number, field->minimum, field->maximum);
}

static tecs_result check_choice(const char *owner, const tecs_field *field, double choice)
{
    uint32_t count = 0;
    while (field->choices[count] != NULL) {
        count++;
    }
    if (choice < count) {
        return TECS_OK;
    }
    return tecs_fail(TECS_ERR_ARGUMENT, "%s: %s is %.0f, which is none of its %u choices", owner,
        field->name, choice, count);
}

static tecs_result check_element(const char *owner, const tecs_field *field, const void *element)
{
    if (field->type == TECS_TYPE_STRUCT) {
        return tecs_struct_check(field->nested, element);
    }
    double number = tecs_number_load(field->type, element);
    if (field->type == TECS_TYPE_ENUM) {
        return check_choice(owner, field, number);
    }
    if (tecs_field_is_bounded(field) && !(number >= field->minimum && number <= field->maximum)) {
        return refuse_number(owner, field, number);
    }
    return TECS_OK;
}

tecs_result tecs_struct_check(const tecs_struct *layout, const void *value)
{
    if (layout == NULL || value == NULL) {
        return tecs_fail(TECS_ERR_ARGUMENT, "checking a struct needs a layout and a value");
    }
    const char *owner = layout->name != NULL ? layout->name : "struct";
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const tecs_field *field = &layout->fields[index];
        const char *element = (const char *)value + field->offset;
        TECS_TRY(check_element(owner, field, element));
        for (uint32_t position = 1; position < field->count; position++) {
            element += tecs_field_element_size(field);
            TECS_TRY(check_element(owner, field, element));
        }
    }
    return TECS_OK;
}

static bool is_identifier(const char *name)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    bool starts_well = name[0] != '\0' && (name[0] < '0' || name[0] > '9');
    return starts_well && name[strspn(name, allowed)] == '\0';
}

/// What is wrong with the field, or null.
static const char *find_field_fault(const tecs_struct *layout, const tecs_field *field)
{
    if (!is_identifier(field->name)) {
        return "is not a C identifier";
    }
    if (tecs_struct_field(layout, field->name) != field) {
        return "is repeated";
    }
    uint64_t size = (uint64_t)tecs_field_element_size(field) * tecs_field_length(field);
    if (size == 0) {
        return "has no known type";
    }
    if (field->offset + size > layout->size) {
        return "lies outside the struct";
    }
    if (field->type == TECS_TYPE_ENUM && field->choices == NULL) {
        return "is an enum without choices";
    }
    if (field->type == TECS_TYPE_NAMED &&
        (field->names == NULL || field->names->name_of == NULL || field->names->id_of == NULL)) {
        return "is a named resource without a name table";
    }
    return NULL;
}

static tecs_result validate_nested(const tecs_struct *layout, const char *owner, int depth)
{
    if (depth > DEEPEST_NESTING) {
        return tecs_fail(TECS_ERR_LIMIT, "%s: structs nest over %d deep", owner, DEEPEST_NESTING);
    }
    for (uint32_t index = 0; index < layout->field_count; index++) {
        if (layout->fields == NULL || layout->fields[index].name == NULL) {
            return tecs_fail(TECS_ERR_ARGUMENT, "%s: field %u has no name", owner, index + 1);
        }
        const tecs_field *field = &layout->fields[index];
        const char *fault = find_field_fault(layout, field);
        if (fault != NULL) {
            return tecs_fail(TECS_ERR_ARGUMENT, "%s: field '%s' %s", owner, field->name, fault);
        }
        if (field->type == TECS_TYPE_STRUCT) {
            TECS_TRY(validate_nested(field->nested, owner, depth + 1));
        }
    }
    return TECS_OK;
}

tecs_result tecs_struct_validate(const tecs_struct *layout, const char *owner)
{
    return validate_nested(layout, owner, 0);
}

tecs_result tecs_struct_copy(tecs_struct *copy, const tecs_struct *layout, tecs_arena *arena)
{
    tecs_field *fields = TECS_ARENA_NEW(arena, tecs_field, layout->field_count);
    void *defaults = tecs_arena_take(arena, layout->size, TECS_CACHE_LINE);
    char *name = tecs_arena_copy_string(arena, layout->name != NULL ? layout->name : "");
    if (fields == NULL || defaults == NULL || name == NULL) {
        return TECS_ERR_MEMORY;
    }
    for (uint32_t index = 0; index < layout->field_count; index++) {
        fields[index] = layout->fields[index];
        fields[index].name = tecs_arena_copy_string(arena, layout->fields[index].name);
        if (fields[index].name == NULL) {
            return TECS_ERR_MEMORY;
        }
    }
    memset(defaults, 0, layout->size);
    if (layout->defaults != NULL) {
        memcpy(defaults, layout->defaults, layout->size);
    }
    *copy = *layout;
    copy->name = name;
    copy->fields = fields;
    copy->defaults = defaults;
    return TECS_OK;
}
