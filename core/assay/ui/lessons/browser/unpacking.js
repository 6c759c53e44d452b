// The results that Python worked out for every k, made ready to look up. Nothing is voted here.

async function unpack(values) {
  const bytes = async name => {
    const packed = Uint8Array.from(atob(values.packed[name]), letter => letter.charCodeAt(0))
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))
    return new Response(stream).arrayBuffer()
  }
  const most = values.training.length
  const labels = new Uint8Array(await bytes("labels"))
  const atK = all => k => all.subarray((all.length / most) * (k - 1), (all.length / most) * k)
  const [rows, columns] = values.grid
  const regions = atK(summed(new Uint8Array(await bytes("regionSteps")), rows * columns))
  const traced = []
  return {
    ...values,
    most,
    labels,
    regions,
    places: new Uint16Array(await bytes("places")),
    lines: summed(new Int32Array(await bytes("lineSteps")), 1),
    confusion: atK(new Int32Array(await bytes("confusion"))),
    wrong: atK(summed(new Uint8Array(await bytes("wrongSteps")), labels.length)),
    outlines: k => (traced[k] ??= outlines(regions(k), rows, columns)),
  }
}

/** Values from their changes: each entry is the step from the one `stride` places before it. */
function summed(steps, stride) {
  for (let index = stride; index < steps.length; index++) steps[index] += steps[index - stride]
  return steps
}
