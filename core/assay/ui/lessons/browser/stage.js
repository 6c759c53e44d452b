// The k lesson: its controls, and the charts that follow them without asking the server.

const PLAY_SECONDS = 12
const NARROWEST_PIXELS = 100
const PANELS = ["Too small", "About right", "Too large"]
const stages = new WeakMap()

class Stage {
  constructor(root) {
    this.root = root
    this.find = selector => root.querySelector(selector)
    this.tool = "test"
    this.panel = 1
    this.single = this.chart(BoundaryChart, this.find(".single"), "boundary")
    this.curve = this.chart(CurveChart, this.find(".curve"), "curves")
    this.matrix = this.chart(MatrixChart, this.find(".matrix"), "confusion matrix")
    this.trio = PANELS.map((name, index) => this.addPanel(name, index))
    this.wire()
    this.watcher = new ResizeObserver(() => this.lay())
    for (const box of root.querySelectorAll(".chart")) this.watcher.observe(box)
  }

  chart(Kind, section, name) {
    const chart = new Kind(section.querySelector(".chart"))
    section.querySelector("header").append(saveButtons(name, () => chart.layers))
    if (Kind === BoundaryChart) chart.box.onclick = event => this.clicked(chart.under(event))
    return chart
  }

  addPanel(name, index) {
    const section = this.find("template").content.firstElementChild.cloneNode(true)
    this.find(".trio").append(section)
    section.querySelector("b").textContent = name
    const typed = section.querySelector("input")
    typed.ariaLabel = `k of the panel: ${name}`
    this.wireNumber(typed)
    section.onpointerdown = typed.onfocus = () => {
      this.panel = index
      this.show()
    }
    return Object.assign(this.chart(BoundaryChart, section, name.toLowerCase()), { section, typed })
  }

  wire() {
    for (const input of this.root.querySelectorAll(".bar input")) this.wireNumber(input)
    this.find(".play").onclick = () => (this.timer ? this.rest() : this.play())
    for (const button of this.root.querySelectorAll("button[data-view]")) {
      button.onclick = () => {
        this.state.view = button.dataset.view
        this.lay()
        this.rest()
      }
    }
    for (const button of this.root.querySelectorAll("[data-tool]")) {
      button.onclick = () => {
        this.tool = button.dataset.tool
        this.show()
      }
    }
    this.find(".clear").onclick = () => this.placePoint(null)
    const curve = this.curve.box
    curve.onpointerdown = event => {
      curve.setPointerCapture(event.pointerId)
      curve.onpointermove(event)
    }
    curve.onpointermove = event => {
      if (curve.hasPointerCapture(event.pointerId)) this.byHand(this.curve.kUnder(event))
    }
    curve.onpointerup = () => this.rest()
  }

  wireNumber(input) {
    input.oninput = () => input.value && this.byHand(Math.round(input.value))
    input.onchange = () => {
      input.value = this.k
      this.rest()
    }
  }

  /** Take what the server sent. It leaves the results out once told that they are here. */
  async receive({ data, setStateValue, setTriggerValue }) {
    Object.assign(this, { setStateValue, setTriggerValue, wanted: data.id })
    if (data.lesson && data.id !== this.id) {
      const lesson = await unpack(data.lesson)
      if (this.wanted !== data.id) return
      Object.assign(this, { lesson, id: data.id, laid: null })
      this.describe()
    }
    if (data.id !== this.id) return setStateValue("stage", { have: null })
    if (data.restart !== this.restart) this.state = { ...data.state }
    Object.assign(this, { restart: data.restart, vote: data.vote })
    this.root.classList.toggle("presenting", data.presenting)
    this.root.inert = data.still
    this.lay()
  }

  get three() {
    return this.state.view === "three"
  }

  get ks() {
    return (this.state.ks ?? this.lesson.telling).map(k => Math.min(k, this.lesson.most))
  }

  get k() {
    return this.three ? this.ks[this.panel] : Math.min(this.state.k, this.lesson.most)
  }

  set k(wanted) {
    const k = clamp(wanted, 1, this.lesson.most)
    if (k === this.k) return
    if (this.three) this.state.ks = this.ks.with(this.panel, k)
    else this.state.k = k
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null
      this.show()
    })
  }

  byHand(k) {
    this.pause()
    this.k = k
  }

  play() {
    const { most } = this.lesson
    if (this.k === most) this.k = 1
    const step = () => (this.k < this.lesson.most ? (this.k += 1) : this.rest())
    this.timer = setInterval(step, Math.min((1000 * PLAY_SECONDS) / most, 400))
    this.show()
  }

  pause() {
    this.timer = clearInterval(this.timer)
  }

  /** The hand has let go: tell the server, which keeps the link up to date. */
  rest() {
    this.pause()
    this.show()
    this.setStateValue("stage", { ...this.state, have: this.id })
  }

  placePoint(at) {
    this.state.point = at
    if (!at) this.vote = null
    this.rest()
  }

  clicked(hit) {
    if (!hit) return
    if (this.tool === "test" || this.three) this.placePoint(hit.at)
    else if (this.tool === "add") {
      this.setTriggerValue("edit", { add: [...hit.at, this.find(".adding").selectedIndex] })
    } else if (hit.line !== undefined) this.setTriggerValue("edit", { remove: hit.line })
  }

  /** Write what stays the same at every k. */
  describe() {
    const { classes, most, labels, rows, method, commonest, baseline } = this.lesson
    for (const input of this.root.querySelectorAll("input")) input.max = most
    const adding = this.find(".adding"),
      chosen = adding.selectedIndex
    adding.replaceChildren(...classes.map(name => new Option(shortened(name, 14))))
    adding.selectedIndex = clamp(chosen, 0, classes.length - 1)
    const keys = classes.slice(0, 13).map((name, label) => this.chip(label, shortened(name, 14)))
    const part =
      labels.length < rows ? `${thousands(labels.length)} of ${thousands(rows)} drawn` : ""
    this.find(".legend").innerHTML = `${keys.join("")}<span>◯ wrong in validation</span>${part}`
    this.find(".method").textContent = `Validation, ${method}`
    this.find(".commonest").textContent = `Always ${shortened(commonest, 10)}`
    this.find(".baseline").textContent = percent(baseline)
  }

  chip(label, words, more = {}) {
    const { shapes, colours, classes } = this.lesson
    const mark = tag("path", { d: symbol(shapes[label], 0, 0, 4), fill: colours[label] })
    const icon = tag("svg", { viewBox: "-6 -6 12 12" }, mark)
    return tag("span", { title: classes[label], ...more }, icon + escaped(words))
  }

  lay() {
    if (!this.state) return
    this.root.dataset.view = this.state.view
    const charts = [this.curve, this.matrix, ...(this.three ? this.trio : [this.single])]
    if (charts.some(chart => chart.box.clientWidth < NARROWEST_PIXELS)) return // Still opening.
    const sizes = JSON.stringify(charts.map(chart => measure(chart.box)))
    if (sizes !== this.laid) for (const chart of charts) chart.lay(this.lesson)
    this.laid = sizes
    this.show()
  }

  show() {
    if (!this.laid) return
    const { lesson, k, ks, vote, find } = this
    const [accuracy, low, high] = lesson.validation[k - 1]
    if (this.three) this.trio.forEach((chart, index) => this.showPanel(chart, index))
    else this.single.show(k, vote)
    this.curve.show(k, this.three ? ks : [])
    this.matrix.show(k)
    this.showVote()
    for (const input of this.root.querySelectorAll(".bar input")) put(input, k)
    find(".validation").textContent = percent(accuracy)
    find(".interval").textContent = `${percent(low)} to ${percent(high)}`
    find(".training").textContent = percent(lesson.training[k - 1])
    find(".remark").textContent = lesson.remarks[k - 1]
    find(".play").textContent = this.timer ? "Pause" : "Play"
    for (const button of this.root.querySelectorAll("button[data-view], [data-tool]")) {
      button.ariaPressed =
        button.dataset.view === this.state.view || button.dataset.tool === this.tool
    }
    find(".adding").hidden = this.tool !== "add"
    this.root.dataset.k = k
  }

  showPanel(chart, index) {
    const { validation, training } = this.lesson,
      k = this.ks[index]
    chart.show(k, this.vote)
    put(chart.typed, k)
    chart.section.classList.toggle("chosen", index === this.panel)
    chart.section.querySelector("p").textContent =
      `Validation ${percent(validation[k - 1][0])} · training ${percent(training[k - 1])}`
  }

  showVote() {
    const { vote, k, find, lesson } = this
    find(".vote").classList.toggle("empty", !vote)
    if (!vote) return
    find(".verdict").textContent = `★ ${vote.verdicts[k - 1]}`
    const shares = vote.shares[k - 1].map((share, label) => [share, label]).filter(([s]) => s)
    find(".shares").replaceChildren(
      ...shares.map(([share, label]) => {
        const part = document.createElement("span")
        part.textContent = `${lesson.classes[label]} ${Math.round(100 * share)}%`
        part.style.cssText = `flex: ${share} 1 0; --class: ${lesson.colours[label]}`
        return part
      }),
    )
    // The list is written once for each point, and a change of k only uncovers more of it.
    const list = find(".distances")
    if (this.listed !== vote) {
      const chips = vote.distances.map((distance, at) => {
        const words = `${Number(distance.toPrecision(3))}${vote.tied[at] ? " tie" : ""}`
        return this.chip(vote.labels[at], words, { class: vote.tied[at] ? "tied" : "" })
      })
      list.innerHTML = `Distances:${chips.join("")}`
      this.listed = vote
    }
    for (const [at, chip] of [...list.children].entries()) chip.hidden = at >= k
  }

  close() {
    this.pause()
    this.watcher.disconnect()
  }
}

/** Set a control, unless it is being typed in and has been emptied on the way to a new number. */
function put(input, k) {
  if (input.value !== "" || !input.matches(":focus")) input.value = k
}

export default function (component) {
  const root = component.parentElement.querySelector(".stage")
  if (!stages.has(root)) stages.set(root, new Stage(root))
  stages.get(root).receive(component)
  return () => {
    stages.get(root)?.close()
    stages.delete(root)
  }
}
