/// Works out the script and direction of each character in a paragraph.
///
/// This is the core of Unicode's bidirectional algorithm: letters, numbers and what lies between
/// them. It has no explicit embeddings and does not pair brackets.
#include "formats/font/face.h"

enum {
    NEUTRAL,
    LEFTWARD,
    RIGHTWARD,
    NUMBER
};

static bool is_shared(hb_script_t script)
{
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
        script == HB_SCRIPT_UNKNOWN;
}

static uint8_t direction_of(hb_unicode_funcs_t *unicode, uint32_t character, hb_script_t script)
{
    if (hb_unicode_general_category(unicode, character) ==
        HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER) {
        return NUMBER;
    }
    if (is_shared(script)) {
        return NEUTRAL;
    }
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL ? LEFTWARD : RIGHTWARD;
}

static bool is_separator(uint32_t character)
{
    return character == '.' || character == ',' || character == ':' || character == '/';
}

static void look_up(const uint32_t *characters, tecs_character_traits *traits, uint32_t count)
{
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    for (uint32_t index = 0; index < count; index++) {
        tecs_character_traits *own = &traits[index];
        own->script = hb_unicode_script(unicode, characters[index]);
        own->direction = direction_of(unicode, characters[index], own->script);
        if (index >= 1 && own->script == HB_SCRIPT_INHERITED) {
            own->direction = own[-1].direction;
        }
        if (index >= 2 && own->direction == NUMBER && own[-2].direction == NUMBER &&
            is_separator(characters[index - 1])) {
            own[-1].direction = NUMBER;
        }
    }
}

/// Spaces, digits and marks are shaped with the letters before them, or at the start after them.
static void share_scripts(tecs_character_traits *traits, uint32_t count)
{
    hb_script_t script = HB_SCRIPT_LATIN;
    for (uint32_t index = count; index-- > 0;) {
        script = is_shared(traits[index].script) ? script : traits[index].script;
    }
    for (uint32_t index = 0; index < count; index++) {
        script = is_shared(traits[index].script) ? script : traits[index].script;
        traits[index].script = script;
    }
}

static uint8_t paragraph_direction(const tecs_character_traits *traits, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        if (traits[index].direction == LEFTWARD || traits[index].direction == RIGHTWARD) {
            return traits[index].direction;
        }
    }
    return RIGHTWARD;
}

static uint8_t level_of(uint8_t direction, uint8_t paragraph)
{
    if (direction == LEFTWARD) {
        return 1;
    }
    return direction == RIGHTWARD && paragraph == RIGHTWARD ? 0 : 2;
}

static void set_levels(tecs_character_traits *traits, uint32_t first, uint32_t end, uint8_t level)
{
    for (uint32_t index = first; index < end; index++) {
        traits[index].level = level;
    }
}

/// A number goes with the letters before it. Neutrals go with their neighbours if those agree, and
/// otherwise with the paragraph.
static void resolve_levels(tecs_character_traits *traits, uint32_t count)
{
    uint8_t paragraph = paragraph_direction(traits, count);
    uint8_t before = paragraph;
    uint32_t first_neutral = 0;
    for (uint32_t index = 0; index < count; index++) {
        uint8_t direction = traits[index].direction;
        if (direction == NEUTRAL) {
            continue;
        }
        uint8_t side = direction == NUMBER ? before : direction;
        set_levels(
            traits, first_neutral, index, level_of(side == before ? side : paragraph, paragraph));
        traits[index].level = level_of(side == LEFTWARD ? direction : side, paragraph);
        before = side;
        first_neutral = index + 1;
    }
    set_levels(traits, first_neutral, count, level_of(paragraph, paragraph));
}

void tecs_classify_characters(
    const uint32_t *characters, tecs_character_traits *traits, uint32_t count)
{
    look_up(characters, traits, count);
    share_scripts(traits, count);
    resolve_levels(traits, count);
}
