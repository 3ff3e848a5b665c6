/// The two ends of compare-with-browser.sh.
///
///     ui_oracle page FIRST COUNT    prints a page that lays out the trees with those seeds
///     ui_oracle check FIRST COUNT   reads the browser's lines, and counts the trees that agree
#include "ui/random_tree.h"

#include <stdlib.h>
#include <string.h>

static const char script[] =
    "<script>document.body.innerHTML = '<pre>\\n' + [...document.querySelectorAll('section')]"
    ".map(tree => '@' + [...tree.querySelectorAll('div,p')].map(node => {"
    "const box = node.getBoundingClientRect();"
    "return [box.left, box.top, box.right, box.bottom].map(edge => +edge.toFixed(2)).join(' ');"
    "}).join(' ')).join('\\n') + '\\n</pre>';</script>";

static random_tree tree;

static int print_page(uint32_t first, uint32_t count)
{
    printf("<!doctype html><style>%s</style><body>\n", page_style);
    for (uint32_t seed = first; seed < first + count; seed++) {
        generate_tree(&tree, seed);
        print_tree(stdout, &tree);
    }
    return puts(script) < 0;
}

static int check(uint32_t first, uint32_t count)
{
    uint32_t agreeing = 0;
    int nodes = 0;
    char line[LONGEST_LINE];
    for (uint32_t seed = first; seed < first + count; seed++) {
        generate_tree(&tree, seed);
        lay_out_tree(&tree);
        nodes += tree.count;
        int node = fgets(line, sizeof line, stdin) != NULL ? first_disagreement(&tree, line) : 0;
        if (node >= 0) {
            printf("seed %u differs at node %d\n", seed, node);
        }
        agreeing += node < 0;
    }
    printf("%u of %u trees (%d nodes) agree within a pixel\n", agreeing, count, nodes);
    return agreeing != count;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        (void)fputs("usage: ui_oracle page|check FIRST COUNT\n", stderr);
        return 2;
    }
    uint32_t first = (uint32_t)strtoul(argv[2], NULL, 10);
    uint32_t count = (uint32_t)strtoul(argv[3], NULL, 10);
    return strcmp(argv[1], "page") == 0 ? print_page(first, count) : check(first, count);
}
