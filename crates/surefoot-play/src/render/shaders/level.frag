#version 100
precision highp float;

uniform vec3 Eye;
uniform float PointAngle;
uniform float Cut;
uniform mat4 ToSun;
uniform vec3 Sun;
// How many the shadow map has along a side, and the width of one in metres.
uniform vec2 Texel;
uniform sampler2D ShadowMap;

varying vec3 place;
varying vec3 facing;
varying vec4 color;

const vec3 SKYLIGHT = vec3(0.60, 0.64, 0.73);
const vec3 SUNLIGHT = vec3(0.47, 0.41, 0.29);
// Tells walls apart where no sun falls.
const vec3 SKY_SLANT = vec3(-0.07, 0.10, 0.05);
const float SHADOW_BIAS = 0.0004;
const float GRID_STRENGTH = 0.09;

float lightAt(vec2 texel, float depth) {
    vec2 stored = texture2D(ShadowMap, (texel + 0.5) / Texel.x).rg;
    return step(depth - SHADOW_BIAS, stored.r + stored.g / 255.0);
}

float sunshine() {
    vec3 seen = (ToSun * vec4(place + facing * 2.0 * Texel.y, 1.0)).xyz;
    vec3 mapped = seen * 0.5 + 0.5;
    vec2 at = mapped.xy * Texel.x - 0.5;
    vec2 corner = floor(at);
    vec2 share = at - corner;
    float below = mix(lightAt(corner, mapped.z), lightAt(corner + vec2(1.0, 0.0), mapped.z), share.x);
    float above = mix(lightAt(corner + vec2(0.0, 1.0), mapped.z), lightAt(corner + 1.0, mapped.z), share.x);
    // Shadows fade out toward the edge of the map.
    float outside = smoothstep(0.9, 1.0, max(max(abs(seen.x), abs(seen.y)), abs(seen.z)));
    return mix(mix(below, above, share.y), 1.0, outside);
}

// Lines a metre apart, for scale. They fade before they would shimmer.
float grid() {
    vec3 toEye = Eye - place;
    float point = PointAngle * length(toEye) / sqrt(max(dot(normalize(toEye), facing), 0.02));
    vec3 across = abs(facing);
    vec3 gap = abs(fract(place + 0.5) - 0.5) + step(max(across.yzx, across.zxy), across);
    float line = 1.0 - smoothstep(0.0, 1.3 * point, min(min(gap.x, gap.y), gap.z));
    return line * (1.0 - smoothstep(0.06, 0.2, point));
}

void main() {
    if (place.y > Cut) discard;
    vec3 light = SKYLIGHT + dot(facing, SKY_SLANT) + SUNLIGHT * max(dot(facing, Sun), 0.0) * sunshine();
    gl_FragColor = vec4(color.rgb * light * (1.0 - GRID_STRENGTH * grid()), 1.0);
}
