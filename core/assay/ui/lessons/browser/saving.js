// Saving a drawing as a file. The scripts of a component are joined into one module.

const SVG_SPACE = "http://www.w3.org/2000/svg"
const PNG_SCALE = 2

/** Lay `layers`, SVG elements of one size, over the page's background and download them. */
async function save(layers, name, ending) {
  const { width, height } = layers[0].getBoundingClientRect()
  const look = getComputedStyle(layers[0])
  const paper = getComputedStyle(document.querySelector(".stApp")).backgroundColor
  const whole = document.createElementNS(SVG_SPACE, "svg")
  const style = { color: look.color, "font-family": "sans-serif", "font-size": look.fontSize }
  for (const [key, value] of Object.entries({ width, height, ...style })) {
    whole.setAttribute(key, value)
  }
  whole.innerHTML = `<rect width="100%" height="100%" fill="${paper}"/>`
  whole.append(...layers.map(layer => layer.cloneNode(true)))
  const text = new XMLSerializer().serializeToString(whole)
  const solid = text.replaceAll('"var(--st-background-color)"', `"${paper}"`)
  let file = new Blob([solid], { type: "image/svg+xml" })
  if (ending === "png") file = await asPng(solid, width, height)
  const link = document.createElement("a")
  link.href = URL.createObjectURL(file)
  link.download = `${name}.${ending}`
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000)
}

async function asPng(text, width, height) {
  const image = new Image()
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`
  await image.decode()
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE)
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob()
}

/** A PNG and an SVG button. `layers` is asked for the drawing at the click. */
function saveButtons(name, layers) {
  const box = document.createElement("span")
  box.className = "saving"
  for (const ending of ["png", "svg"]) {
    const button = box.appendChild(document.createElement("button"))
    button.textContent = `↓ ${ending.toUpperCase()}`
    button.ariaLabel = `Download ${name} as ${ending.toUpperCase()}`
    button.onclick = () => save(layers(), name.replaceAll(" ", "-"), ending)
  }
  return box
}
