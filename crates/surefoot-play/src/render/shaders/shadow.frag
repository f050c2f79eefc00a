#version 100
precision highp float;

uniform float Cut;

varying vec3 place;

// The depth, with its coarse part in red and its fine part in green.
void main() {
    if (place.y > Cut) discard;
    float depth = gl_FragCoord.z * 255.0;
    gl_FragColor = vec4(floor(depth) / 255.0, fract(depth), 0.0, 1.0);
}
