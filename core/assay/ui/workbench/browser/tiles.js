// The row of scores of the frame on show, and the lines under it.

function add(parent, tag, className, text = "") {
  const element = parent.appendChild(document.createElement(tag))
  return Object.assign(element, { className, textContent: text })
}

function write(element, text = "") {
  if (element.textContent !== text) element.textContent = text
}

function tile(row, { label, help }) {
  const box = add(row, "div", "tile")
  const hint = add(add(box, "dt", "", label), "span", "hint")
  Object.assign(hint, { tabIndex: 0, role: "note", ariaLabel: help })
  const [value, under] = [add(box, "dd", "score"), add(box, "dd", "under")]
  const [change, range] = [add(under, "span", "change"), add(under, "span", "range")]
  return (score, before, blank) => {
    const points = score && before ? +(100 * (score.value - before.value)).toFixed(1) : 0
    write(value, score?.text ?? blank)
    write(range, score?.range ?? blank)
    write(change, points ? `${points > 0 ? "↑ +" : "↓ −"}${Math.abs(points).toFixed(1)}` : "")
    change.classList.toggle("worse", points < 0)
  }
}

export default function ({ data, parentElement }) {
  const board = parentElement.querySelector(".board") ?? add(parentElement, "div", "board")
  if (!board.draw) {
    const row = add(board, "dl", "tiles")
    const tiles = data.tiles.map((each) => tile(row, each))
    const line = add(board, "p", "line")
    const parts = ["badge", "strong", "text", "small"].map((name) => add(line, "span", name))
    parts.forEach((part) => part.after(" "))
    const notes = add(board, "p", "notes")
    board.draw = () => {
      const frame = document.body.value?.table === board.table ? document.body.value : {}
      const blank = frame.failed ? "–" : "…"
      tiles.forEach((draw, at) => draw(frame.scores?.[at], frame.before?.[at], blank))
      parts.forEach((part) => write(part, frame.line?.[part.className]))
      write(notes, frame.notes?.join("\n"))
    }
  }
  board.table = data.table
  board.draw()
  document.body.addEventListener("assay-frame", board.draw)
  return () => document.body.removeEventListener("assay-frame", board.draw)
}
