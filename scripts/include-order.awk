# Checks that each folder of src/ includes only from itself and from the layers before its own.
# A public header belongs to the folder that it is named after, if any: tecs/ecs/world.h to ecs.

BEGIN {
    order = "base, ecs, io, formats, assets, platform, gpu, scene, render," \
        "gfx2d gfx3d audio physics sequence, tiled ui, debug, app, lua, cli"
    layer_count = split(order, layers, ",")
    for (layer = 1; layer <= layer_count; layer++) {
        folder_count = split(layers[layer], folders, " ")
        for (i = 1; i <= folder_count; i++) {
            layer_of[folders[i]] = layer
        }
    }
}

function folder_of(path)
{
    sub(/^(src\/|(include\/)?tecs\/)/, "", path)
    sub(/[\/.].*/, "", path)
    return path == "tecs" ? "app" : path
}

function report(problem)
{
    print FILENAME ":" FNR ": " problem
    status = 1
}

FNR == 1 {
    own = folder_of(FILENAME)
    if (FILENAME ~ /^src\// && !(own in layer_of)) {
        report("the folder " own " has no layer in scripts/include-order.awk")
    }
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
    header = $0
    sub(/^[^"<]*["<]/, "", header)
    sub(/[">].*/, "", header)
    other = header ~ /\// ? folder_of(header) : own

    if (header ~ /\.\.\//) {
        report("name " header " from src/ or include/, without ../")
    } else if (FILENAME ~ /^include\// && header ~ /\// && header !~ /^tecs\//) {
        report("a public header may not include " header)
    } else if (own in layer_of && other in layer_of && other != own &&
        layer_of[other] >= layer_of[own]) {
        report(own " may not include " header ", since " other " is not in a layer before it")
    }
}

END {
    exit status
}
