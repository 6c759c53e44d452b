// Small pieces of SVG. Everything is styled by attributes, so that a saved drawing needs no CSS.

const INK = "currentColor"
const PAPER = "var(--st-background-color)"
const HALO = {
  stroke: PAPER,
  "stroke-width": 4,
  "paint-order": "stroke",
  "stroke-linejoin": "round",
}
const CORNERS = {
  square: [
    [-0.88, -0.88],
    [0.88, -0.88],
    [0.88, 0.88],
    [-0.88, 0.88],
  ],
  diamond: [
    [0, -1.3],
    [1.2, 0],
    [0, 1.3],
    [-1.2, 0],
  ],
  "triangle-up": [
    [0, -1.3],
    [1.2, 0.9],
    [-1.2, 0.9],
  ],
  "triangle-down": [
    [0, 1.3],
    [1.2, -0.9],
    [-1.2, -0.9],
  ],
  "triangle-left": [
    [-1.3, 0],
    [0.9, 1.2],
    [0.9, -1.2],
  ],
  cross: [
    [1, 1],
    [1, 3],
    [-1, 3],
    [-1, 1],
    [-3, 1],
    [-3, -1],
    [-1, -1],
    [-1, -3],
    [1, -3],
    [1, -1],
    [3, -1],
    [3, 1],
  ].map(corner => corner.map(side => side * 0.4)),
}

const escaped = words => String(words).replace(/[&<>"]/g, sign => `&#${sign.charCodeAt(0)};`)
const percent = share => `${(100 * share).toFixed(1)}%`
const thousands = number => number.toLocaleString("en-GB")
const clamp = (value, low, high) => Math.min(Math.max(value, low), high)
const shortened = (name, most) => (name.length > most ? `${name.slice(0, most - 1)}…` : name)
const pair = (x, y) => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`
const polyline = points => `M${points.map(([x, y]) => pair(x, y)).join("L")}`

function tag(name, attributes, inside = "") {
  const listed = Object.entries(attributes).map(([key, value]) => `${key}="${escaped(value)}"`)
  return `<${name} ${listed.join(" ")}>${inside}</${name}>`
}

function text(words, x, y, more = {}) {
  const centred = { fill: INK, "text-anchor": "middle", "dominant-baseline": "central" }
  return tag("text", { x, y, ...centred, ...more }, escaped(words))
}

function stroke(d, more = {}) {
  return tag("path", { d, fill: "none", stroke: INK, ...more })
}

/** The outline of a class's symbol. */
function symbol(shape, x, y, size) {
  if (shape in CORNERS) {
    return `${polyline(CORNERS[shape].map(([dx, dy]) => [x + dx * size, y + dy * size]))}Z`
  }
  const half = `a${size} ${size} 0 1 0`
  return `M${pair(x - size, y)}${half} ${2 * size} 0${half} ${-2 * size} 0Z`
}

/** A straight map from one range to another. Its `back` is the map the other way. */
function scale([low, high], [start, end]) {
  const forth = value => start + ((value - low) / (high - low)) * (end - start)
  forth.back = place => low + ((place - start) / (end - start)) * (high - low)
  return forth
}

/** Round values between two ends, no more than about `most` of them. */
function ticks([low, high], most) {
  const rough = (high - low) / most
  const power = 10 ** Math.floor(Math.log10(rough))
  const step = power * [1, 2, 5, 10].find(lead => lead * power >= rough * 0.999)
  const first = Math.ceil(low / step)
  const length = Math.floor(high / step + 1e-9) - first + 1
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)))
}

/** The size of a chart's box, and of its letters. */
function measure(box) {
  const em = parseFloat(getComputedStyle(box).fontSize)
  return { width: box.clientWidth, height: box.clientHeight, em }
}
