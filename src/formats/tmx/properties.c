/// Reads custom properties.
#include "base/sort.h"
#include "formats/tmx/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const type_names[] = {
    "string", "int", "float", "bool", "color", "file", "object", "class", "list", NULL};

static tecs_tmx_properties read_list(
    tecs_tmx_reader *reader, const tecs_element *list, const char *item_name);

static bool parse_value(tecs_tmx_property *property)
{
    static const char *const truths[] = {"false", "true", "0", "1", NULL};
    const char *text = property->text;
    if (property->type == TECS_TMX_COLOR) {
        return tecs_tmx_parse_color(text, &property->color);
    }
    if (property->type == TECS_TMX_BOOL) {
        uint32_t index = tecs_tmx_find_choice(truths, text);
        property->number = index % 2;
        return truths[index] != NULL;
    }
    const char *end = tecs_tmx_parse_number(text, &property->number);
    return end != NULL && *end == '\0' &&
        (property->type == TECS_TMX_FLOAT || property->number == floor(property->number));
}

static tecs_tmx_property read_property(tecs_tmx_reader *reader, const tecs_element *element)
{
    const char *value = tecs_element_attribute(element, "value");
    tecs_tmx_property property = {
        .name = tecs_tmx_string(reader, element, "name", ""),
        .type = tecs_tmx_loose_choice(reader, element, "type", type_names),
        .custom_type = tecs_tmx_string(reader, element, "propertytype", ""),
        .text = tecs_tmx_keep(reader, element, value != NULL ? value : element->text),
    };
    if (property.type == TECS_TMX_CLASS) {
        property.members = tecs_tmx_read_properties(reader, element, (tecs_tmx_properties){0});
    } else if (property.type == TECS_TMX_LIST) {
        property.members = read_list(reader, element, "item");
    } else if (property.type == TECS_TMX_STRING || property.text[0] == '\0') {
        return property;
    } else if (property.type == TECS_TMX_FILE) {
        bool is_address = strstr(property.text, "://") != NULL;
        property.text =
            is_address ? property.text : tecs_tmx_resolve(reader, element, property.text);
    } else if (!parse_value(&property)) {
        tecs_tmx_fail(reader, element, TECS_ERR_FORMAT,
            "property '%.100s' is \"%.100s\", which is not of type %s", property.name,
            property.text, type_names[property.type]);
    }
    return property;
}

static tecs_tmx_properties read_list(
    tecs_tmx_reader *reader, const tecs_element *list, const char *item_name)
{
    tecs_tmx_warn_of_others(reader, list, (const char *const[]){item_name, NULL});
    tecs_tmx_property *items = TECS_TMX_NEW(reader, list, tecs_tmx_property, list->child_count);
    uint32_t count = 0;
    TECS_EACH_CHILD (child, list) {
        if (items != NULL && tecs_element_is(child, item_name)) {
            items[count++] = read_property(reader, child);
        }
    }
    return (tecs_tmx_properties){items, count};
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(
        ((const tecs_tmx_property *)first)->name, ((const tecs_tmx_property *)second)->name);
}

static bool precedes(const void *first, const void *second)
{
    return compare_names(first, second) < 0;
}

tecs_tmx_properties tecs_tmx_merge_properties(tecs_tmx_reader *reader, const tecs_element *at,
    tecs_tmx_properties under, tecs_tmx_properties over)
{
    if (under.count == 0 || over.count == 0) {
        return under.count == 0 ? over : under;
    }
    tecs_tmx_property *items =
        TECS_TMX_NEW(reader, at, tecs_tmx_property, (size_t)under.count + over.count);
    uint32_t count = 0;
    uint32_t below = 0;
    uint32_t above = 0;
    while (items != NULL && (below < under.count || above < over.count)) {
        int order = below == under.count ? 1 : -1;
        if (below < under.count && above < over.count) {
            order = compare_names(&under.items[below], &over.items[above]);
        }
        items[count++] = order < 0 ? under.items[below] : over.items[above++];
        below += order <= 0;
    }
    return (tecs_tmx_properties){items, count};
}

tecs_tmx_properties tecs_tmx_read_properties(
    tecs_tmx_reader *reader, const tecs_element *owner, tecs_tmx_properties inherited)
{
    const tecs_element *list = tecs_element_child(owner, "properties");
    if (list == NULL) {
        return inherited;
    }
    tecs_tmx_properties own = read_list(reader, list, "property");
    tecs_sort((void *)own.items, own.count, sizeof *own.items, precedes);
    return tecs_tmx_merge_properties(reader, list, inherited, own);
}

const tecs_tmx_property *tecs_tmx_property_of(tecs_tmx_properties properties, const char *name)
{
    if (properties.count == 0 || name == NULL) {
        return NULL;
    }
    tecs_tmx_property wanted = {.name = name};
    return bsearch(&wanted, properties.items, properties.count, sizeof wanted, compare_names);
}
