in vec2 place;
flat in vec2 reach;
flat in vec4 color;

out vec4 pixel;

void main() {
    float fromSpine = length(vec2(max(abs(place.x) - reach.x, 0.0), place.y));
    pixel = vec4(color.rgb, 1.0) * (color.a * clamp(reach.y + 0.5 - fromSpine, 0.0, 1.0));
}
