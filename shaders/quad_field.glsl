// The coverage of a part that is a distance field.

// `rise` is how much the field changes over the width of the soft edge.
float fieldStep(float value, float edge, float rise)
{
    // The field ends at 0, so the soft edge must end before that.
    return clamp(0.5 + (value - edge) / max(min(rise, 2.0 * edge), TINY), 0.0, 1.0);
}

// `toTexels` takes a step in pixels to a step in the image. The field is filtered here, whatever
// the image's filter. A software driver runs the loop once for other materials too, so it
// reads only one texel a turn.
float fieldCoverage(Image image, mat2 toTexels)
{
    const float finelyDrawn = 1.5; // In texels to a pixel.
    uint param = essentials.y >> TECS_SURFACE_PARAM_SHIFT;
    float edge = float(bitsOf(param, 0u, TECS_FIELD_EDGE_BITS)) / float(1u << TECS_FIELD_EDGE_BITS);
    float texels = sqrt(abs(determinant(toTexels)));
    // A stroke may be thinner than a pixel, which one sample would draw too heavy or miss.
    uint samplesAcross = texels > finelyDrawn ? 2u : 1u;
    uint reads = 4u * samplesAcross * samplesAcross;
    float rise = texels / float(samplesAcross * max(param >> TECS_FIELD_EDGE_BITS, 1u));

    float coverage = 0.0;
    float value = 0.0;
    uint read = 0u;
    do {
        vec4 bits = vec4((uvec4(read) >> uvec4(0u, 1u, 2u, 3u)) & 1u);
        vec2 at = coordinates.zw - 0.5 + toTexels * ((bits.zw + 0.5) / float(samplesAcross) - 0.5);
        vec2 weights = abs(1.0 - bits.xy - fract(at));
        value += weights.x * weights.y * fetchTexel(image, floor(at) + bits.xy).a;
        read++;
        coverage += read % 4u == 0u ? fieldStep(value, edge, rise) : 0.0;
        value = read % 4u == 0u ? 0.0 : value;
    } while (read < reads);
    return coverage / float(samplesAcross * samplesAcross);
}
