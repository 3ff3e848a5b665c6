/// Builds a tree of elements from Expat's events.
#include "formats/tmx/xml.h"

#include "tecs/buffer.h"

#include <expat.h>
#include <string.h>

typedef struct open_element {
    tecs_element *element;
    tecs_element *last_child;
} open_element;

typedef struct builder {
    XML_Parser parser;
    const char *file;
    tecs_arena *memory;
    tecs_buffer text; ///< Since the latest start tag.
    open_element open[TECS_XML_MAX_DEPTH + 1];
    uint32_t depth;
    uint32_t element_count;
    tecs_result result;
} builder;

static uint32_t current_line(const builder *tree)
{
    return (uint32_t)XML_GetCurrentLineNumber(tree->parser);
}

/// Ends the parse with the thread's latest failure.
static void stop(builder *tree, tecs_result result)
{
    tree->result =
        tecs_fail(result, "%s:%u: %s", tree->file, current_line(tree), tecs_last_error());
    (void)XML_StopParser(tree->parser, XML_FALSE);
}

static tecs_result open_child(builder *tree, const char *name, const char **attributes)
{
    if (tree->depth == TECS_XML_MAX_DEPTH) {
        return tecs_fail(TECS_ERR_LIMIT, "elements nest more than %u deep", TECS_XML_MAX_DEPTH);
    }
    if (++tree->element_count > TECS_XML_MAX_ELEMENTS) {
        return tecs_fail(TECS_ERR_LIMIT, "there are more than %u elements", TECS_XML_MAX_ELEMENTS);
    }
    tecs_element *element = TECS_ARENA_NEW(tree->memory, tecs_element, 1);
    if (element == NULL) {
        return TECS_ERR_MEMORY;
    }
    *element = (tecs_element){.text = "", .file = tree->file, .line = current_line(tree)};
    element->name = tecs_arena_copy_string(tree->memory, name);
    element->attributes = tecs_arena_copy_strings(tree->memory, attributes);
    if (element->name == NULL || element->attributes == NULL) {
        return TECS_ERR_MEMORY;
    }
    open_element *parent = &tree->open[tree->depth];
    if (parent->last_child != NULL) {
        parent->last_child->next = element;
    } else {
        parent->element->first_child = element;
    }
    parent->last_child = element;
    parent->element->child_count++;
    tree->open[++tree->depth] = (open_element){element, NULL};
    tree->text.size = 0;
    return TECS_OK;
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes)
{
    builder *tree = user;
    tecs_result result = tree->result == TECS_OK ? open_child(tree, name, attributes) : TECS_OK;
    if (result != TECS_OK) {
        stop(tree, result);
    }
}

static void XMLCALL on_text(void *user, const char *text, int size)
{
    builder *tree = user;
    if (tree->result == TECS_OK && tree->open[tree->depth].last_child == NULL &&
        tecs_buffer_append(&tree->text, text, (size_t)size) != TECS_OK) {
        stop(tree, TECS_ERR_MEMORY);
    }
}

static void XMLCALL on_end(void *user, const char *name)
{
    (void)name;
    builder *tree = user;
    if (tree->result != TECS_OK) {
        return;
    }
    tecs_element *element = tree->open[tree->depth--].element;
    if (element->first_child != NULL || tree->text.size == 0) {
        return;
    }
    char *text = TECS_ARENA_NEW(tree->memory, char, tree->text.size + 1);
    if (text == NULL) {
        stop(tree, TECS_ERR_MEMORY);
        return;
    }
    memcpy(text, tree->text.bytes, tree->text.size);
    text[tree->text.size] = '\0';
    element->text = text;
}

/// Entities and default attributes are how a few bytes of XML turn into gigabytes.
static void XMLCALL on_doctype(
    void *user, const char *name, const char *system, const char *public, int has_declarations)
{
    (void)name, (void)system, (void)public;
    if (has_declarations) {
        stop(user,
            tecs_fail(TECS_ERR_FORMAT,
                "the DOCTYPE has entity or other declarations, which are not allowed"));
    }
}

static tecs_result feed(builder *tree, const char *bytes, size_t size)
{
    XML_SetUserData(tree->parser, tree);
    XML_SetElementHandler(tree->parser, on_start, on_end);
    XML_SetCharacterDataHandler(tree->parser, on_text);
    XML_SetStartDoctypeDeclHandler(tree->parser, on_doctype);
    if (XML_Parse(tree->parser, bytes, (int)size, XML_TRUE) == XML_STATUS_OK ||
        tree->result != TECS_OK) {
        return tree->result;
    }
    enum XML_Error error = XML_GetErrorCode(tree->parser);
    return tecs_fail(error == XML_ERROR_NO_MEMORY ? TECS_ERR_MEMORY : TECS_ERR_FORMAT,
        "%s:%u: cannot read the XML: %s", tree->file, current_line(tree), XML_ErrorString(error));
}

tecs_result tecs_xml_parse(
    const char *file, const char *bytes, size_t size, tecs_arena *memory, const tecs_element **root)
{
    if (size > INT32_MAX) {
        return tecs_fail(TECS_ERR_LIMIT, "%s: it is too large to read as XML", file);
    }
    tecs_element document = {0};
    builder tree = {.file = file, .memory = memory, .open = {{&document, NULL}}};
    tree.parser = XML_ParserCreate(NULL);
    if (tree.parser == NULL) {
        return tecs_fail(TECS_ERR_MEMORY, "%s: out of memory for an XML parser", file);
    }
    tecs_result result = feed(&tree, bytes, size);
    XML_ParserFree(tree.parser);
    tecs_buffer_free(&tree.text);
    *root = document.first_child;
    return result;
}

const char *tecs_element_attribute(const tecs_element *element, const char *name)
{
    for (const char *const *pair = element->attributes; *pair != NULL; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

bool tecs_element_is(const tecs_element *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}

const tecs_element *tecs_element_child(const tecs_element *element, const char *name)
{
    TECS_EACH_CHILD (child, element) {
        if (tecs_element_is(child, name)) {
            return child;
        }
    }
    return NULL;
}
