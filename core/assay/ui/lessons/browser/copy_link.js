// A button that copies the page's address, which holds the lesson's settings.

export default function ({ data, parentElement }) {
  const button =
    parentElement.querySelector("button") ??
    parentElement.appendChild(document.createElement("button"))
  const offer = () => (button.textContent = "Copy link")
  offer()
  button.title = data.private
    ? "The link holds the settings, but not your file: others must load it themselves."
    : "The link restores this lesson, its data, its settings and its seed."
  button.onclick = async () => {
    // Browsers lend the clipboard only to this computer's own pages and to HTTPS.
    if (!navigator.clipboard) return prompt(button.title, location.href)
    await navigator.clipboard.writeText(location.href)
    button.textContent = data.private ? "Copied, without your file" : "Copied"
    setTimeout(offer, 3000)
  }
}
