// From a grid of class numbers to a smooth outline for each class, by marching squares.

const OVERSHOOT = 3 // Outlines close outside the view, so that its corners stay square.
const SMALL_ISLAND = 10

/** A Map from each class present to SVG path data, in the grid's own units. */
function outlines(cells, rows, columns) {
  const span = 2 * columns + 4
  const at = (x, y) => (x < 0 || y < 0 || x >= columns || y >= rows ? -1 : cells[y * columns + x])
  const links = new Map()
  for (let y = -1; y < rows; y++) {
    for (let x = -1; x < columns; x++) {
      const a = at(x, y),
        b = at(x + 1, y),
        c = at(x + 1, y + 1),
        d = at(x, y + 1)
      if (a === b && b === c && c === d) continue
      // The middle of each side is numbered on a grid twice as fine.
      const origin = (2 * y + 2) * span + 2 * x + 2
      const sides = [origin + 1, origin + span + 2, origin + 2 * span + 1, origin + span]
      linkSides([a, b, c, d], sides, links)
    }
  }
  const place = (fine, size) => {
    const value = fine / 2 - 1
    return value < 0 ? -OVERSHOOT : value > size - 1 ? size - 1 + OVERSHOOT : value
  }
  const point = side => [place(side % span, columns), place(Math.floor(side / span), rows)]
  const path = next =>
    loops(next)
      .map(loop => `${polyline(smoothed(loop.map(point)))}Z`)
      .join("")
  return new Map([...links].map(([label, next]) => [label, path(next)]))
}

/** Going round a square, join the side where each run of one class begins to where it ends. */
function linkSides(corners, sides, links) {
  corners.forEach((label, first) => {
    const before = (first + 3) % 4
    if (label < 0 || corners[before] === label) return
    let last = first
    while (corners[(last + 1) % 4] === label) last = (last + 1) % 4
    if (!links.has(label)) links.set(label, new Map())
    links.get(label).set(sides[before], sides[last])
  })
}

function loops(next) {
  const found = []
  for (let [side] of next) {
    const loop = []
    while (next.has(side)) {
      loop.push(side)
      const following = next.get(side)
      next.delete(side)
      side = following
    }
    found.push(loop)
  }
  return found
}

/** Take the staircase out of a loop. Small islands are left alone, since it would shrink them. */
function smoothed(loop) {
  const eased = points =>
    points.map(([x, y], index) => {
      const before = points.at(index - 1),
        after = points[(index + 1) % points.length]
      return [(before[0] + 2 * x + after[0]) / 4, (before[1] + 2 * y + after[1]) / 4]
    })
  return loop.length <= SMALL_ISLAND ? loop : eased(eased(eased(loop)))
}
