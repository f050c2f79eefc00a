#version 100
precision highp float;

attribute vec3 position;
// x is the share of its distance by which the vertex is pulled toward the eye.
attribute vec2 texcoord;
attribute vec4 color0;
// A triangle's normal and 0, or a line's direction and how many points to the side of it the vertex lies.
attribute vec4 normal;

uniform mat4 Projection;
uniform vec3 Eye;
uniform float PointAngle;

varying vec3 place;
varying vec3 facing;
varying vec4 color;

void main() {
    vec3 toEye = Eye - position;
    vec3 side = cross(normal.xyz, toEye);
    vec3 widening = side / max(length(side), 1e-6) * normal.w * PointAngle * length(toEye);
    place = position;
    facing = normal.xyz;
    color = color0 / 255.0;
    gl_Position = Projection * vec4(position + widening + toEye * texcoord.x, 1.0);
}
