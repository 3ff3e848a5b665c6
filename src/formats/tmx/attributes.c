/// Reads attributes as numbers, colours and choices.
#include "formats/tmx/reader.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 400,
    LONGEST_EXPONENT = 4
};

static const char digits[] = "0123456789";
static const char blanks[] = " \t\r\n";

static const char *parse_exponent(const char *text, long *exponent)
{
    *exponent = 0;
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    const char *first = text + 1 + (text[1] == '-' || text[1] == '+');
    size_t length = strspn(first, digits);
    if (length == 0 || length > LONGEST_EXPONENT) {
        return NULL;
    }
    *exponent = strtol(text + 1, NULL, 10);
    return first + length;
}

const char *tecs_tmx_parse_number(const char *text, double *number)
{
    text += strspn(text, blanks);
    size_t sign = *text == '-' || *text == '+';
    size_t whole = strspn(text + sign, digits);
    const char *fraction = text + sign + whole + (text[sign + whole] == '.');
    size_t places = strspn(fraction, digits);
    long exponent = 0;
    const char *end = parse_exponent(fraction + places, &exponent);
    if (end == NULL || whole + places == 0 || whole + places > LONGEST_NUMBER) {
        return NULL;
    }
    // Without its point, the number reads the same in every locale.
    char plain[LONGEST_NUMBER + 32];
    (void)snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)(sign + whole), text, (int)places,
        fraction, exponent - (long)places);
    *number = strtod(plain, NULL);
    return isfinite(*number) ? end + strspn(end, blanks) : NULL;
}

static float channel(unsigned long bits, unsigned index)
{
    return (float)(bits >> (8 * index) & UINT8_MAX) / UINT8_MAX;
}

bool tecs_tmx_parse_color(const char *text, tecs_tmx_color *color)
{
    text += *text == '#';
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] != '\0' || (length != 6 && length != 8)) {
        return false;
    }
    unsigned long bits = strtoul(text, NULL, 16);
    *color = (tecs_tmx_color){
        channel(bits, 2), channel(bits, 1), channel(bits, 0), length == 8 ? channel(bits, 3) : 1};
    return true;
}

uint32_t tecs_tmx_find_choice(const char *const *choices, const char *text)
{
    uint32_t index = 0;
    while (choices[index] != NULL && strcmp(choices[index], text) != 0) {
        index++;
    }
    return index;
}

static void refuse(
    tecs_tmx_reader *reader, const tecs_element *element, const char *name, const char *expected)
{
    const char *text = tecs_element_attribute(element, name);
    if (text == NULL) {
        tecs_tmx_fail(reader, element, TECS_ERR_FORMAT, "<%s> needs %s, which is %s", element->name,
            name, expected);
    } else {
        tecs_tmx_fail(reader, element, TECS_ERR_FORMAT, "<%s> has %s=\"%.100s\"; it must be %s",
            element->name, name, text, expected);
    }
}

const char *tecs_tmx_string(
    tecs_tmx_reader *reader, const tecs_element *element, const char *name, const char *fallback)
{
    const char *text = tecs_element_attribute(element, name);
    return text != NULL ? tecs_tmx_keep(reader, element, text) : fallback;
}

const char *tecs_tmx_class(
    tecs_tmx_reader *reader, const tecs_element *element, const char *fallback)
{
    // Which of the two it is saved as depends on the element, and on the version of Tiled.
    const char *name = tecs_tmx_string(reader, element, "class", "");
    name = name[0] != '\0' ? name : tecs_tmx_string(reader, element, "type", "");
    return name[0] != '\0' ? name : fallback;
}

/// NaN if the text is anything but one number.
static double number_in(const char *text)
{
    double number = 0;
    const char *end = tecs_tmx_parse_number(text, &number);
    return end != NULL && *end == '\0' ? number : NAN;
}

double tecs_tmx_number(
    tecs_tmx_reader *reader, const tecs_element *element, const char *name, double fallback)
{
    const char *text = tecs_element_attribute(element, name);
    double number = text != NULL ? number_in(text) : fallback;
    if (!(fabs(number) <= TECS_TMX_MAX_LENGTH)) {
        refuse(reader, element, name, "a number, such as 1.5, within a billion of 0");
        return fallback;
    }
    return number;
}

float tecs_tmx_opacity(tecs_tmx_reader *reader, const tecs_element *element, float fallback)
{
    return (float)fmin(fmax(tecs_tmx_number(reader, element, "opacity", fallback), 0), 1);
}

int64_t tecs_tmx_integer(tecs_tmx_reader *reader, const tecs_element *element, const char *name,
    int64_t fallback, int64_t lowest, int64_t highest)
{
    const char *text = tecs_element_attribute(element, name);
    double number = text != NULL ? number_in(text) : (double)fallback;
    if (!(number >= (double)lowest && number <= (double)highest && number == floor(number))) {
        char expected[80];
        (void)snprintf(expected, sizeof expected, "a whole number from %" PRId64 " to %" PRId64,
            lowest, highest);
        refuse(reader, element, name, expected);
        return lowest;
    }
    return (int64_t)number;
}

uint32_t tecs_tmx_count(
    tecs_tmx_reader *reader, const tecs_element *element, const char *name, uint32_t highest)
{
    return (uint32_t)tecs_tmx_integer(reader, element, name, 0, 0, highest);
}

bool tecs_tmx_flag(
    tecs_tmx_reader *reader, const tecs_element *element, const char *name, bool fallback)
{
    static const char *const spellings[] = {"0", "1", "false", "true", NULL};
    if (tecs_element_attribute(element, name) == NULL) {
        return fallback;
    }
    return tecs_tmx_choice(reader, element, name, spellings) % 2 == 1;
}

tecs_tmx_color tecs_tmx_color_of(
    tecs_tmx_reader *reader, const tecs_element *element, const char *name, tecs_tmx_color fallback)
{
    const char *text = tecs_element_attribute(element, name);
    if (text != NULL && text[0] != '\0' && !tecs_tmx_parse_color(text, &fallback)) {
        refuse(reader, element, name, "a colour, as #RRGGBB or #AARRGGBB");
    }
    return fallback;
}

static uint32_t find_given_choice(
    const tecs_element *element, const char *name, const char *const *choices)
{
    const char *text = tecs_element_attribute(element, name);
    return text != NULL ? tecs_tmx_find_choice(choices, text) : 0;
}

uint32_t tecs_tmx_choice(tecs_tmx_reader *reader, const tecs_element *element, const char *name,
    const char *const *choices)
{
    uint32_t found = find_given_choice(element, name, choices);
    if (choices[found] != NULL) {
        return found;
    }
    char expected[200] = "one of";
    for (uint32_t index = 0; index < found; index++) {
        size_t length = strlen(expected);
        (void)snprintf(expected + length, sizeof expected - length, "%s \"%s\"",
            index > 0 ? "," : "", choices[index]);
    }
    refuse(reader, element, name, expected);
    return 0;
}

uint32_t tecs_tmx_loose_choice(tecs_tmx_reader *reader, const tecs_element *element,
    const char *name, const char *const *choices)
{
    uint32_t found = find_given_choice(element, name, choices);
    if (choices[found] != NULL) {
        return found;
    }
    tecs_tmx_warn(reader, element, "<%s> has %s=\"%.100s\", which is not supported; \"%s\" is used",
        element->name, name, tecs_element_attribute(element, name), choices[0]);
    return 0;
}
