#version 100
precision highp float;

uniform float Cut;

varying vec3 place;
varying vec4 color;

void main() {
    if (place.y > Cut) discard;
    gl_FragColor = color;
}
