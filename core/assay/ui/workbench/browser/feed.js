// Keeps the Workbench's frames, and publishes the one that the controls name.
// The scores and the charts read it from `document.body.value` at each "assay-frame" event.

const MOST_FRAMES = 600
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [120, 2000]

const nameOf = ({ rest, readings }) => JSON.stringify([rest, Object.values(readings)])
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

// What a slider or a row of buttons shows, as `reading` in parameters.py spells it.
// With `clicking`, it is what a click on the button under the pointer would make it show.
function read(key, clicking) {
  const control = document.querySelector(`.st-key-${CSS.escape(key)}`)
  const slider = control?.querySelector("[aria-valuetext]")
  if (slider) return slider.ariaValueText
  const buttons = [...(control?.querySelectorAll("[aria-checked], [aria-pressed]") ?? [])]
  const on = (button) => (button.ariaChecked ?? button.ariaPressed) === "true"
  const clicked = clicking && buttons.find((button) => button.matches(":hover"))
  const next = (one) => (clicked.ariaChecked ? one === clicked : on(one) !== (one === clicked))
  return buttons.map(clicked ? next : on).map(Number).join("")
}

function nameOnShow({ rest, readings }, clicking = false) {
  return nameOf({ rest, readings: Object.keys(readings).map((key) => read(key, clicking)) })
}

class Frames {
  kept = new Map()
  // The server's last message, and the final scores of its last two settings.
  latest = null
  settled = []
  // The keys of the controls, once they have been seen to read as the server says.
  trusted = ""
  shown = null

  constructor() {
    // Vega writes back to what it is bound to, possibly late, so writes are ignored.
    Object.defineProperty(document.body, "value", { get: () => this.shown, set() {} })
    new MutationObserver(() => this.show()).observe(document.body, {
      subtree: true,
      attributeFilter: ["aria-valuetext", "aria-checked", "aria-pressed"],
    })
  }

  receive(message) {
    const { frame, position, ahead } = message
    // Messages can overtake one another by a moment. A longer gap is the server's clock changing.
    if (message.sent < this.latest?.sent && message.sent > this.latest.sent - 2) return
    if (message.table !== this.latest?.table) this.clear()
    this.latest = message
    if (frame?.whole) this.keep(nameOf(position), frame)
    const known = this.kept.get(nameOf(position)) ?? frame
    if (known?.final && message.setting !== this.settled[0]?.setting) {
      this.settled = [{ setting: message.setting, scores: known.scores }, this.settled[0]]
    }
    this.show()
    if (ahead) this.fetchAhead(message)
  }

  clear() {
    this.settled = []
    this.picture = {}
    this.publish({})
  }

  keep(name, frame) {
    // A frame that comes twice is the same, and need not be drawn again.
    const old = this.kept.get(name)
    this.kept.delete(name)
    this.kept.set(name, old ?? frame)
    if (this.kept.size > MOST_FRAMES) this.kept.delete(this.kept.keys().next().value)
  }

  // Frames first, starting with the move under the pointer. Chores only warm the server's cache.
  async fetchAhead(message) {
    const { address, positions, chores } = message.ahead
    const names = positions.map(nameOf)
    let [done, retry] = [0, FIRST_RETRY_MS]
    while (this.latest === message && document.querySelector(".st-key-feed")) {
      const lacking = names.filter((name) => !this.kept.has(name))
      if (!lacking.length && done === chores) return
      const pointedAt = nameOnShow(message.position, true)
      const name = lacking.includes(pointedAt) ? pointedAt : lacking[0]
      const answer = await fetch(address + (name ? names.indexOf(name) : names.length + done))
        .then((response) => response.json())
        .catch(() => ({ over: true }))
      if (answer.over) return
      if (!answer.result) await pause(retry)
      else if (name) this.keep(name, { ...answer.result, final: true })
      else done += 1
      retry = answer.result ? FIRST_RETRY_MS : Math.min(1.5 * retry, LAST_RETRY_MS)
      this.show()
    }
  }

  show() {
    if (!this.latest || !document.querySelector(".st-key-feed")) return
    const { position, setting } = this.latest
    const keys = Object.keys(position.readings)
    const [ours, theirs] = [nameOnShow(position), nameOf(position)]
    if (ours === theirs) this.trusted = keys.join()
    const legible = this.trusted === keys.join() && keys.every((key) => read(key))
    const moved = legible && ours !== theirs
    const frame = moved ? this.kept.get(ours) : (this.kept.get(theirs) ?? this.latest.frame)
    document.body.toggleAttribute("data-moved", moved)
    document.body.toggleAttribute("data-outdated", !frame)
    if (!frame) return
    // Arrows compare with the last setting that the visitor let go of.
    const before = this.settled.find((each) => moved || each?.setting !== setting)?.scores
    if (frame !== this.source || before !== this.before) this.publish(frame, before)
  }

  publish(frame, before) {
    Object.assign(this, { source: frame, before })
    // The last picture stays, faded, until there is a new one.
    this.picture = frame.picture ?? this.picture
    document.body.toggleAttribute("data-unpictured", !frame.picture)
    const table = this.latest?.table
    this.shown = { ...frame, ...this.picture, table, before: frame.final && before }
    document.body.dispatchEvent(new Event("assay-frame"))
    // Vega leaves an image blank until it has loaded a copy, which would flicker under a drag.
    requestAnimationFrame(() => {
      const [url] = Object.values(this.picture)[0]?.regions.url ?? []
      const image = document.querySelector(".st-key-boundary .mark-image image")
      if (url) image?.setAttributeNS("http://www.w3.org/1999/xlink", "href", url)
    })
  }
}

export default function ({ data }) {
  window.assayFrames ??= new Frames()
  window.assayFrames.receive(data)
}
