// The coverage of a part that is a distance field.

// `rise` is how much the field changes over the width of the soft edge.
float fieldStep(float value, float edge, float rise)
{
    // The field ends at 0, so the soft edge must end before that.
    return clamp(0.5 + (value - edge) / max(min(rise, 2.0 * edge), TINY), 0.0, 1.0);
}

// `toTexels` takes a step in pixels to a step in the image. `centre` is the field at the fragment.
float fieldCoverage(Image image, float centre, mat2 toTexels)
{
    const float finelyDrawn = 1.5; // In texels to a pixel.
    uint param = essentials.y >> TECS_SURFACE_PARAM_SHIFT;
    float edge = float(bitsOf(param, 0u, TECS_FIELD_EDGE_BITS)) / float(1u << TECS_FIELD_EDGE_BITS);
    float texels = sqrt(abs(determinant(toTexels)));
    float rise = texels / float(param >> TECS_FIELD_EDGE_BITS);
    if (texels <= finelyDrawn) {
        return fieldStep(centre, edge, rise);
    }
    // A stroke may be thinner than a pixel, which one sample would draw too heavy or miss.
    float sum = 0.0;
    for (uint corner = 0u; corner < 4u; corner++) {
        vec2 offset = vec2(corner & 1u, corner >> 1) / 2.0 - 0.25;
        sum += fieldStep(sampleImage(image, coordinates.zw + toTexels * offset).a, edge, rise / 2.0);
    }
    return sum / 4.0;
}
