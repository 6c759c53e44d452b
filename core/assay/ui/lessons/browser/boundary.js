// The decision boundary at one k, with the rows, the mistakes and a new point's neighbours.

const REACH_PIXELS = 16
const LEAST_ZOOM = 2.5

/** Three layers, so that a change of k redraws none of the thousands of rows between them. */
class BoundaryChart {
  constructor(box) {
    this.box = box
    box.innerHTML = "<svg></svg>".repeat(3)
    this.layers = [...box.children]
  }

  lay(lesson) {
    const { width, height, em } = measure(this.box)
    const [across, up] = lesson.axes
    const upTicks = axisTicks(up, height / (4 * em))
    const widest = Math.max(0, ...upTicks.map(([, name]) => name.length))
    const left = (2 + 0.5 * widest) * em,
      right = width - 4,
      bottom = height - 2.7 * em
    const x = scale(across.limits, [left, right]),
      y = scale(up.limits, [bottom, 2])
    const view = {
      x: left,
      y: 2,
      width: Math.max(right - left, 1),
      height: Math.max(bottom - 2, 1),
    }
    const room = Math.sqrt((view.width * view.height) / (lesson.labels.length + 1))
    const size = Math.round(clamp(room / 4.2, 1.4, 0.36 * em) * 10) / 10
    const places = Array.from(lesson.labels, (_, row) => [
      left + (lesson.places[2 * row] / 4095) * view.width,
      bottom - (lesson.places[2 * row + 1] / 4095) * view.height,
    ])
    Object.assign(this, { lesson, x, y, view, em, size, places, shown: null })

    const small = { "font-size": 0.85 * em, opacity: 0.8 }
    const acrossTicks = axisTicks(across, view.width / (6 * em))
    const caveat = { ...small, ...HALO, "text-anchor": "end" }
    this.layers[1].innerHTML = [
      this.rows(),
      tag("rect", { ...view, fill: "none", stroke: INK, "stroke-opacity": 0.35 }),
      ...acrossTicks.map(([at, name]) => text(name, x(at), bottom + 0.8 * em, small)),
      ...upTicks.map(([at, name]) =>
        text(name, left - 5, y(at), { ...small, "text-anchor": "end" }),
      ),
      text(shortened(across.name, 50), left + view.width / 2, height - 0.7 * em),
      text(shortened(up.name, 50), -bottom / 2, 0.6 * em, { transform: "rotate(-90)" }),
      lesson.origin && text(`${lesson.origin} data`, right - 6, bottom - 0.8 * em, caveat),
    ].join("")
  }

  /** Short paths, mixed in the table's order, so that no class buries another. */
  rows() {
    const { lesson, places, size } = this
    const marks = []
    for (let start = 0; start < places.length; start += 100) {
      const paths = new Map()
      places.slice(start, start + 100).forEach((place, offset) => {
        const label = lesson.labels[start + offset]
        paths.set(label, (paths.get(label) ?? "") + symbol(lesson.shapes[label], ...place, size))
      })
      for (const [label, d] of paths) marks.push(tag("path", { d, fill: lesson.colours[label] }))
    }
    const look = size > 2.5 ? { stroke: PAPER, "stroke-width": 0.8 } : { "fill-opacity": 0.85 }
    return tag("g", look, marks.join(""))
  }

  show(k, vote) {
    if (this.shown?.k === k && this.shown.vote === vote) return
    this.shown = { k, vote }
    const { lesson, view, size } = this
    const [rows, columns] = lesson.grid
    const regions = [...lesson.outlines(k)].map(([label, d]) =>
      tag("path", {
        d,
        fill: lesson.colours[label],
        "fill-opacity": 0.18,
        "fill-rule": "evenodd",
        stroke: INK,
        "stroke-opacity": 0.6,
        "stroke-width": 1.4,
        "vector-effect": "non-scaling-stroke",
      }),
    )
    const grid = { ...view, viewBox: `0 ${1 - rows} ${columns - 1} ${rows - 1}` }
    const upright = tag("g", { transform: "scale(1 -1)" }, regions.join(""))
    this.layers[0].innerHTML = tag("svg", { ...grid, preserveAspectRatio: "none" }, upright)

    const wrong = lesson.wrong(k)
    const rings = this.places.filter((_, row) => wrong[row])
    const d = rings.map(place => symbol("circle", ...place, size * 1.5 + 1.5)).join("")
    const faint = size < 2.5 || vote
    const marks = [stroke(d, { "stroke-opacity": faint ? 0.35 : 0.75 }), this.names(k)]
    if (vote) marks.push(this.neighbours(k, vote))
    const viewBox = Object.values(view).join(" ")
    this.layers[2].innerHTML = tag("svg", { ...view, viewBox }, marks.join(""))
    const [across, up] = lesson.axes
    this.box.ariaLabel =
      `The class that ${k} neighbours give each point of ${up.name} against ` +
      `${across.name}. ${rings.length} of the rows drawn are misclassified.`
  }

  /** Regions carry their class's name, for those who cannot tell the colours apart. */
  names(k) {
    const { lesson, view, em } = this
    const [rows, columns] = lesson.grid
    const look = { ...HALO, "font-size": 1.2 * em, "font-weight": 700, opacity: 0.85 }
    return Object.entries(lesson.names)
      .filter(([label, [column, row]]) => lesson.regions(k)[row * columns + column] === +label)
      .map(([label, [column, row]]) => {
        const name = shortened(lesson.classes[label], 14),
          half = 0.42 * em * name.length
        const across = clamp((column / columns) * view.width, half, view.width - half)
        return text(name, view.x + across, view.y + (1 - row / rows) * view.height, look)
      })
      .join("")
  }

  /** The new point among its neighbours, and again under a lens if they crowd too close to see. */
  neighbours(k, vote) {
    const { x, y, view, em } = this
    const centre = [x(vote.at[0]), y(vote.at[1])]
    const far = vote.distances[k - 1]
    const reach = vote.units && [
      x(vote.at[0] + far * vote.units[0]) - centre[0],
      centre[1] - y(vote.at[1] + far * vote.units[1]),
    ]
    const offsets = vote.places
      .slice(0, k)
      .map(at => at && [x(at[0]) - centre[0], y(at[1]) - centre[1]])
    const side = 0.42 * Math.min(view.width, view.height)
    const zoom = reach ? (0.42 * side) / Math.max(...reach) : 1
    const plain = this.spokes(vote, centre, offsets, reach, 1)
    if (zoom < LEAST_ZOOM || zoom === Infinity) return plain
    const left = centre[0] > view.x + view.width / 2 ? view.x + 6 : view.x + view.width - side - 6
    const lens = {
      x: left,
      y: view.y + 6,
      width: side,
      height: side,
      rx: 8,
      fill: PAPER,
      stroke: INK,
    }
    const middle = [left + side / 2, lens.y + side / 2]
    return (
      plain +
      tag("rect", lens) +
      this.spokes(vote, middle, offsets, reach, zoom) +
      text(`×${Math.round(zoom)}`, left + 6, lens.y + 0.8 * em, { "text-anchor": "start" })
    )
  }

  /** `reach` bounds all that is as near as the last neighbour: its shape shows the distance used. */
  spokes(vote, [cx, cy], offsets, reach, zoom) {
    const { lesson, em } = this
    const size = Math.round(zoom > 1 ? 0.3 * em : this.size + 2)
    const lines = [],
      marks = []
    offsets.forEach((offset, index) => {
      if (!offset) return
      const label = vote.labels[index],
        end = [cx + zoom * offset[0], cy + zoom * offset[1]]
      const d = symbol(lesson.shapes[label], ...end, size)
      lines.push(polyline([[cx, cy], end]))
      marks.push(tag("path", { d, fill: lesson.colours[label], stroke: INK, "stroke-width": 1.2 }))
    })
    const star = Array.from({ length: 10 }, (_, index) => {
      const length = (index % 2 ? 0.27 : 0.62) * em,
        angle = (index * Math.PI) / 5
      return [cx + length * Math.sin(angle), cy - length * Math.cos(angle)]
    })
    const [rx, ry] = (reach ?? [0, 0]).map(radius => radius * zoom)
    const dashed = { fill: "none", stroke: INK, "stroke-width": 1.6, "stroke-dasharray": "5 4" }
    const corners = [
      [cx - rx, cy],
      [cx, cy - ry],
      [cx + rx, cy],
      [cx, cy + ry],
    ]
    return [
      vote.manhattan
        ? stroke(`${polyline(corners)}Z`, dashed)
        : tag("ellipse", { cx, cy, rx, ry, ...dashed }),
      stroke(lines.join(""), { "stroke-opacity": 0.4 }),
      ...marks,
      tag("path", { d: `${polyline(star)}Z`, fill: INK, ...HALO, "stroke-width": 3 }),
    ].join("")
  }

  /** What lies under a click: a place in the data's units and the nearest row's line, if any. */
  under(event) {
    const frame = this.box.getBoundingClientRect(),
      { view } = this
    const px = event.clientX - frame.left,
      py = event.clientY - frame.top
    if (px < view.x || px > view.x + view.width || py < view.y || py > view.y + view.height) return
    let line,
      least = REACH_PIXELS
    this.places.forEach(([x, y], row) => {
      const gap = Math.hypot(x - px, y - py)
      if (gap < least) [line, least] = [this.lesson.lines[row], gap]
    })
    return { at: [this.x.back(px), this.y.back(py)], line }
  }
}

function axisTicks({ limits, categories }, most) {
  const room = Math.max(Math.round(most), 2)
  if (!categories) return ticks(limits, room + 1).map(at => [at, String(at)])
  const every = Math.ceil(categories.length / (2 * room))
  return categories.map((name, at) => [at, shortened(name, 10)]).filter(([at]) => at % every === 0)
}
