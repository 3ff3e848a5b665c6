// Curved glass, colours that drift apart towards the edge, scan lines and a rolling hum.

vec4 postprocess(vec2 uv)
{
    float time = parameters[0];
    float curve = parameters[1];

    vec2 centred = uv * 2.0 - 1.0;
    centred *= 1.0 + curve * centred.yx * centred.yx;
    vec2 place = centred * 0.5 + 0.5;

    vec2 drift = centred * 0.003;
    vec3 color = vec3(texture(input0, place + drift).r, texture(input0, place).g,
        texture(input0, place - drift).b);

    float lines = 0.95 - 0.25 * cos(place.y * frameSize.y * 6.2832);
    float hum = 1.0 + 0.04 * sin(place.y * 9.0 - time * 2.0);
    vec2 inside = max(1.0 - centred * centred, 0.0);
    return vec4(color * lines * hum * pow(inside.x * inside.y, 0.25), 1.0);
}
