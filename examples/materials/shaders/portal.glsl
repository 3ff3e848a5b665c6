// A whirl of light in the tint's colour, which needs no lamp.

MaterialOutput material(MaterialInput frag)
{
    MaterialOutput result = materialDefaults();
    float radius = 2.0 * length(frag.local);
    float angle = atan(frag.local.y, frag.local.x);
    float arms = 0.5 + 0.5 * sin(4.0 * angle + 14.0 * sqrt(radius) - 3.0 * frag.time);
    float core = 1.0 - smoothstep(0.0, 0.45, radius);
    result.coverage = 1.0 - radius;
    result.lit = false;
    result.albedo.rgb = frag.tint.rgb * (0.12 + arms * arms * (1.2 - radius)) + core;
    result.emission = vec4(frag.tint.rgb, 2.5 * smoothstep(0.9, 1.0, radius));
    return result;
}
