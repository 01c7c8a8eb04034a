// A deck.gl layer that draws each page as one point sprite, and moves between layouts on the GPU.
// It draws twice: a wide, faint glow around a sample of the pages, and then all the dots.

const GLOWING = 2500,
  GLOW_POOL = 50000; // So many of the best known are sampled.
export const MAX_ENLARGEMENT = 2.5; // Of a dot near the camera.

const UNIFORMS = `uniform skyUniforms {
  mat4 matrix;
  float progress;
  float focus;
  float radius;
  float opacity;
  float pixelRatio;
  float glow;
  float stride;
} sky;`;

const VERTEX_SHADER = `#version 300 es
in vec3 from;
in vec3 to;
in vec4 colours;
in float sizes;
out vec4 colour;
out float diameter;
void main() {
  gl_Position = sky.matrix * vec4(mix(from, to, sky.progress), 1.0);
  float nearness = sky.focus / gl_Position.w;
  float size = mix(sizes, 0.4 + 1.2 * fract(float(gl_VertexID) * 0.618034), sky.glow);
  float wanted = 2.0 * sky.pixelRatio * sky.radius * size * min(nearness, ${MAX_ENLARGEMENT});
  diameter = max(wanted, 1.5);
  gl_PointSize = diameter + 1.0;
  float haze = clamp(nearness * nearness, 0.16, 1.0) * (1.0 - smoothstep(3.0, 9.0, nearness));
  colour = vec4(colours.rgb, colours.a * sky.opacity * haze * wanted / diameter);
  bool shown = colours.a > 0.0 && gl_VertexID % int(sky.stride) == 0;
  gl_Position.z = shown ? 0.0 : 2.0 * abs(gl_Position.w);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec4 colour;
in float diameter;
out vec4 fragment;
void main() {
  float inside = max(1.0 - 2.0 * length(gl_PointCoord - 0.5), 0.0);
  float disc = min(inside * (diameter + 1.0) / 2.0, 1.0);
  float opacity = colour.a * mix(disc, inside * inside, sky.glow);
  // Faint glows are dithered, or they would round to rings of false colour.
  float noise = fract(52.98 * fract(dot(gl_FragCoord.xy + diameter * 71.0, vec2(0.06711, 0.00584))));
  fragment = vec4(colour.rgb, floor(opacity * 128.0 + noise) / 128.0);
}`;

const FORMATS = { from: "float32x3", to: "float32x3", colours: "unorm8x4", sizes: "float32" };
const SCALARS = ["progress", "focus", "radius", "opacity", "pixelRatio", "glow", "stride"];

// A function, so that the page can still say what is wrong when deck.gl is missing.
export function dotsLayerClass() {
  return class Dots extends deck.Layer {
    static layerName = "Dots";

    initializeState({ device }) {
      const uniformTypes = {
        matrix: "mat4x4<f32>",
        ...Object.fromEntries(SCALARS.map((name) => [name, "f32"])),
      };
      const model = new luma.Model(device, {
        vs: VERTEX_SHADER,
        fs: FRAGMENT_SHADER,
        modules: [{ name: "sky", vs: UNIFORMS, fs: UNIFORMS, uniformTypes }],
        topology: "point-list",
        bufferLayout: Object.entries(FORMATS).map(([name, format]) => ({ name, format })),
        disableWarnings: true,
      });
      this.setState({ model, buffers: {} });
    }

    updateState({ props, oldProps }) {
      const { model, buffers } = this.state;
      for (const name of Object.keys(FORMATS).filter((name) => props[name] !== oldProps[name])) {
        buffers[name] ??= this.context.device.createBuffer({ byteLength: props[name].byteLength });
        buffers[name].write(props[name]);
        model.setAttributes({ [name]: buffers[name] });
      }
    }

    draw({ renderPass }) {
      const { sizes, uniforms } = this.props;
      const pool = Math.min(sizes.length, GLOW_POOL),
        glowStride = Math.ceil(pool / GLOWING);
      const { shared, glow, dots } = uniforms(this.context.viewport, pool / glowStride);
      for (const [count, stride, own] of [
        [pool, glowStride, glow],
        [sizes.length, 1, dots],
      ]) {
        this.state.model.shaderInputs.setProps({ sky: { ...shared, ...own, stride } });
        this.state.model.setVertexCount(count);
        this.state.model.draw(renderPass);
      }
    }
  };
}
