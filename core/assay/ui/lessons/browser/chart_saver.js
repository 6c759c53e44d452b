// Download buttons for the Vega chart in the Streamlit container whose key is given.

export default function ({ data, parentElement }) {
  const chart = () => [document.querySelector(`.st-key-${data.container} svg.marks`)]
  parentElement.querySelector(".saving")?.remove()
  parentElement.append(saveButtons(data.name, chart))
}
