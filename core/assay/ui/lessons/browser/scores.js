// The curves of accuracy against k, and the confusion matrix at one k.

const MOST_CLASSES_NUMBERED = 12

class CurveChart {
  constructor(box) {
    this.box = box
    box.innerHTML = "<svg></svg>".repeat(2)
    this.layers = [...box.children]
  }

  lay(lesson) {
    const { width, height, em: usual } = measure(this.box),
      em = Math.min(usual, width / 20)
    const { validation, training, best, accent } = lesson
    const low = Math.min(...validation.map(score => score[1]), ...training)
    const high = Math.max(...validation.map(score => score[2]), ...training)
    const ends = [low - 0.04 * (high - low) - 1e-3, Math.min(high + 1e-3, 1)]
    const left = 3 * em,
      right = width - em,
      top = 1.9 * em,
      bottom = height - 2.5 * em
    const x = scale([1, Math.max(training.length, 2)], [left, right]),
      y = scale(ends, [bottom, top])
    Object.assign(this, { lesson, x, y, top, bottom, em })

    const along = values => values.map((value, index) => [x(index + 1), y(value)])
    const [middle, lower, upper] = [0, 1, 2].map(part => along(validation.map(s => s[part])))
    const small = { "font-size": 0.85 * em, opacity: 0.8 }
    const solid = { stroke: accent, "stroke-width": 3, "stroke-linejoin": "round" }
    const dashed = { "stroke-width": 2, "stroke-dasharray": "6 4", "stroke-opacity": 0.7 }
    const key = (name, at, look) =>
      stroke(`M${at} ${0.7 * em}h${1.4 * em}`, look) +
      text(name, at + 1.7 * em, 0.7 * em, { ...small, "text-anchor": "start" })
    const ks = ticks([1, Math.max(training.length, 2)], 6).filter(k => k % 1 === 0)
    this.layers[0].innerHTML = [
      ...ticks(ends, 5).map(
        share =>
          stroke(`M${left} ${y(share)}H${right}`, { "stroke-opacity": 0.12 }) +
          text(`${+(100 * share).toFixed(1)}%`, left - 8, y(share), {
            ...small,
            "text-anchor": "end",
          }),
      ),
      ...[...new Set([1, ...ks])].map(k => text(k, x(k), bottom + 0.8 * em, small)),
      text("Neighbours (k)", (left + right) / 2, height - 0.6 * em),
      tag("path", { d: polyline([...lower, ...upper.reverse()]), fill: accent, opacity: 0.18 }),
      stroke(polyline(along(training)), dashed),
      stroke(polyline(middle), solid),
      tag("path", { d: symbol("diamond", ...middle[best - 1], 0.36 * em), fill: INK }),
      key("Validation", left, solid),
      key("Training", left + 6.4 * em, dashed),
      tag("path", { d: symbol("diamond", left + 12.6 * em, 0.7 * em, 0.3 * em), fill: INK }),
      text(`Best: ${best}`, left + 13.3 * em, 0.7 * em, { ...small, "text-anchor": "start" }),
    ].join("")
    this.box.ariaLabel =
      `Accuracy against k. Validation starts at ${percent(validation[0][0])}, ` +
      `is best at k = ${best} with ${percent(validation[best - 1][0])} and ends at ` +
      `${percent(validation.at(-1)[0])}. Training starts at ${percent(training[0])}.`
  }

  show(k, others) {
    const { lesson, x, y, em } = this
    const rule = (at, look) => stroke(`M${x(at)} ${this.top}V${this.bottom}`, look)
    const dot = (share, fill, edge) =>
      tag("circle", { cx: x(k), cy: y(share), r: 0.36 * em, fill, stroke: edge, "stroke-width": 2 })
    this.layers[1].innerHTML = [
      ...others.map(at => rule(at, { "stroke-opacity": 0.5, "stroke-dasharray": "2 3" })),
      rule(k, { "stroke-width": 1.5 }),
      dot(lesson.training[k - 1], PAPER, INK),
      dot(lesson.validation[k - 1][0], lesson.accent, PAPER),
    ].join("")
  }

  kUnder(event) {
    return Math.round(this.x.back(event.clientX - this.box.getBoundingClientRect().left))
  }
}

class MatrixChart {
  constructor(box) {
    this.box = box
    box.innerHTML = "<svg></svg>".repeat(2)
    this.layers = [...box.children]
  }

  lay(lesson) {
    const { width, height, em } = measure(this.box)
    const count = lesson.classes.length
    const longest = Math.min(Math.max(...lesson.classes.map(name => name.length)), 9)
    const left = (2 + 0.55 * longest) * em,
      top = 2.5 * em
    const wide = Math.max(width - left - em, 1) / count,
      tall = Math.max(height - top, 1) / count
    const letters = Math.min(0.9 * em, 0.8 * tall)
    Object.assign(this, { lesson, left, top, wide, tall, em })
    const names = lesson.classes.map(
      (name, at) =>
        text(shortened(name, 9), left - 6, top + (at + 0.5) * tall, { "text-anchor": "end" }) +
        text(
          shortened(name, Math.max(Math.floor(wide / (0.75 * letters)), 2)),
          left + (at + 0.5) * wide,
          top - 0.65 * em,
        ),
    )
    const small = { "font-size": 0.85 * em, opacity: 0.8 }
    this.layers[0].innerHTML = [
      text("Predicted", left + (wide * count) / 2, 0.6 * em, small),
      text("True", -(top + height) / 2, 0.6 * em, { ...small, transform: "rotate(-90)" }),
      letters >= 6 ? tag("g", { "font-size": letters }, names.join("")) : "",
    ].join("")
  }

  show(k) {
    const { lesson, left, top, wide, tall } = this
    const count = lesson.classes.length,
      counts = lesson.confusion(k)
    const numbered = count <= MOST_CLASSES_NUMBERED,
      gap = numbered ? 2 : 0
    const cells = [],
      told = []
    lesson.classes.forEach((name, truth) => {
      const row = counts.subarray(truth * count, (truth + 1) * count)
      const total = row.reduce((sum, rows) => sum + rows)
      told.push(`${name}: ${row[truth]} of ${total} right`)
      row.forEach((rows, called) => {
        if (!rows && !numbered) return
        const x = left + called * wide,
          y = top + truth * tall
        cells.push(
          tag("rect", {
            x,
            y,
            width: Math.max(wide - gap, 0),
            height: Math.max(tall - gap, 0),
            rx: gap * 1.5,
            fill: called === truth ? lesson.accent : lesson.wrongColour,
            opacity: 0.05 + 0.55 * Math.sqrt(rows / (total || 1)),
          }),
        )
        const look = { opacity: rows ? 1 : 0.35, "font-weight": called === truth ? 700 : 400 }
        if (numbered) cells.push(text(thousands(rows), x + wide / 2, y + tall / 2, look))
      })
    })
    const size = Math.min(1.5 * this.em, 0.7 * tall, wide / 3.2)
    this.layers[1].innerHTML = tag("g", { "font-size": size }, cells.join(""))
    this.box.ariaLabel = `Confusion matrix at k = ${k}. ${told.join("; ")}.`
  }
}
