// A curtain of light that ripples upwards. It burns away as `param` goes from 0 to 1.
MaterialOutput material(MaterialInput frag)
{
    // Whole texels, to match the pixel art around it.
    vec2 at = floor(frag.local * vec2(28.0, 80.0));
    float sway = 2.5 * sin(0.16 * at.y + 2.2 * frag.time) + sin(0.37 * at.y + 3.1 * frag.time);
    float strands = pow(0.5 + 0.5 * sin(0.9 * (at.x + sway)), 3.0);
    float body = 1.0 - smoothstep(5.0, 14.0, abs(at.x + 0.5 * sway));
    float grain = fract(43758.5 * sin(dot(at, vec2(12.99, 78.23))));
    float left = step(frag.param, 0.7 * (0.5 - frag.local.y) + 0.29 * grain);

    MaterialOutput result = materialDefaults();
    result.albedo.rgb = mix(frag.tint.rgb, vec3(0.6, 1.0, 1.0), strands);
    result.albedo.a = body * left * (0.45 + 0.55 * strands);
    result.lit = false;
    return result;
}
