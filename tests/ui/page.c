/// Writes random trees as HTML.
#include "ui/random_tree.h"

/// Words are inline blocks on lines with no height of their own. A root has its viewport's size.
const char page_style[] =
    "section{position:absolute;left:0;top:0;contain:strict}"
    "div,p{display:flex;position:relative;box-sizing:border-box;border:0 solid;margin:0}"
    "p{display:block;font-size:0;line-height:0;align-content:normal!important}"
    "i{display:inline-block}"
    "section>div{position:relative!important;inset:0!important;margin:0!important;"
    "width:100%!important;height:100%!important;min-width:0!important;min-height:0!important;"
    "max-width:none!important;max-height:none!important}";

static void print_choice(FILE *file, const char *name, const char *const *choices, uint32_t choice)
{
    if (choice != 0) {
        (void)fprintf(file, "%s:%s;", name, choices[choice]);
    }
}

static void print_number(FILE *file, const char *name, float number, float usual)
{
    if (number != usual) {
        (void)fprintf(file, "%s:%g;", name, (double)number);
    }
}

static void print_length(FILE *file, const char *name, tecs_ui_length length)
{
    if (length.unit == TECS_UI_PIXELS || length.unit == TECS_UI_PERCENT) {
        const char *unit = length.unit == TECS_UI_PIXELS ? "px" : "%";
        (void)fprintf(file, "%s:%g%s;", name, (double)length.value, unit);
    } else if (length.unit == TECS_UI_AUTO) {
        (void)fprintf(file, "%s:auto;", name);
    }
}

static void print_sides(FILE *file, const char *before, const char *after, tecs_ui_sides sides)
{
    static const char *const names[] = {"left", "right", "top", "bottom"};
    const tecs_ui_length lengths[] = {sides.left, sides.right, sides.top, sides.bottom};
    for (int side = 0; side < 4; side++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s%s%s", before, names[side], after);
        print_length(file, name, lengths[side]);
    }
}

static void print_style(FILE *file, const tecs_ui_style *style)
{
    static const char *const directions[] = {"row", "column", "row-reverse", "column-reverse"};
    static const char *const wraps[] = {"nowrap", "wrap", "wrap-reverse"};
    static const char *const spreads[] = {"stretch", "flex-start", "center", "flex-end",
        "space-between", "space-around", "space-evenly"};
    static const char *const aligns[] = {
        "auto", "stretch", "flex-start", "center", "flex-end", "baseline"};
    print_choice(file, "display", (const char *[]){"flex", "none"}, style->display);
    print_choice(file, "position", (const char *[]){"relative", "absolute"}, style->position);
    print_choice(file, "flex-direction", directions, style->flex_direction);
    print_choice(file, "flex-wrap", wraps, style->flex_wrap);
    print_choice(file, "justify-content", spreads + 1, style->justify_content);
    print_choice(file, "align-items", aligns + 1, style->align_items);
    print_choice(file, "align-self", aligns, style->align_self);
    print_choice(file, "align-content", spreads, style->align_content);
    print_number(file, "aspect-ratio", style->aspect_ratio, 0);
    print_number(file, "flex-grow", style->flex_grow, 0);
    print_number(file, "flex-shrink", style->flex_shrink, 1);
    print_number(file, "order", (float)style->order, 0);
    print_length(file, "flex-basis", style->flex_basis);
    print_length(file, "width", style->width);
    print_length(file, "height", style->height);
    print_length(file, "min-width", style->min_width);
    print_length(file, "min-height", style->min_height);
    print_length(file, "max-width", style->max_width);
    print_length(file, "max-height", style->max_height);
    print_length(file, "gap", style->gap);
    print_length(file, "row-gap", style->row_gap);
    print_sides(file, "margin-", "", style->margin);
    print_sides(file, "padding-", "", style->padding);
    print_sides(file, "border-", "-width", style->border);
    print_sides(file, "", "", style->inset);
}

static void print_node(FILE *file, const random_tree *tree, int index)
{
    const random_node *node = &tree->nodes[index];
    const char *tag = node->word_count > 0 ? "p" : "div";
    (void)fprintf(file, "<%s style='%s", tag, node->flex.scrolls ? "overflow:hidden;" : "");
    print_style(file, &node->flex.style);
    (void)fputs("'>", file);
    for (int word = 0; word < node->word_count; word++) {
        (void)fprintf(file, "<i style='width:%dpx;height:%dpx'></i>", node->word_widths[word],
            node->word_height);
    }
    for (int child = index + 1; child < tree->count; child++) {
        if (tree->nodes[child].parent == index) {
            print_node(file, tree, child);
        }
    }
    (void)fprintf(file, "</%s>", tag);
}

void print_tree(FILE *file, const random_tree *tree)
{
    (void)fprintf(file, "<section style='width:%dpx;height:%dpx'>", tree->width, tree->height);
    print_node(file, tree, 0);
    (void)fputs("</section>\n", file);
}
