/// XML as a tree of elements. It expands no entity of the file's own, and opens no other file.
#ifndef TECS_FORMATS_TMX_XML_H
#define TECS_FORMATS_TMX_XML_H

#include "base/arena.h"
#include "tecs/error.h"

#define TECS_XML_MAX_DEPTH 128U
#define TECS_XML_MAX_ELEMENTS (1U << 23)

typedef struct tecs_element {
    const char *name;
    const char *const *attributes; ///< Names and values in turn, ending with null.
    const char *text;              ///< Empty if it has children.
    const struct tecs_element *first_child;
    const struct tecs_element *next;
    const char *file;
    uint32_t line;
    uint32_t child_count;
} tecs_element;

/// The tree lives in `memory` and borrows `file`. A message starts with the file and the line.
tecs_result tecs_xml_parse(const char *file, const char *bytes, size_t size, tecs_arena *memory,
    const tecs_element **root);

/// These two return null if there is none.
const char *tecs_element_attribute(const tecs_element *element, const char *name);
const tecs_element *tecs_element_child(const tecs_element *element, const char *name);

bool tecs_element_is(const tecs_element *element, const char *name);

#define TECS_EACH_CHILD(child, element) \
    for (const tecs_element *child = (element)->first_child; child != NULL; child = child->next)

#endif
