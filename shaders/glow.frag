in vec2 place;
flat in vec4 color;

out vec4 pixel;

// With no alpha, blending adds the light to what is there.
void main() {
    float fall = max(1.0 - dot(place, place), 0.0);
    pixel = vec4(color.rgb * (color.a * fall * fall * fall), 0.0);
}
