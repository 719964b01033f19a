// Runs after Mermaid, in the frame that src/web/diagram_frame.ts makes. It answers each message on the port sent with it.

let diagrams = 0;

addEventListener("message", async ({ source, data: { text, theme }, ports: [port] }) => {
  if (source !== parent) return;
  try {
    mermaid.initialize({ startOnLoad: false, securityLevel: "strict", suppressErrorRendering: true, theme });
    const { svg } = await mermaid.render(`diagram${diagrams++}`, text);
    // A picture must be well-formed XML, and have a size of its own.
    const picture = new DOMParser().parseFromString(svg, "text/html").querySelector("svg");
    const [, , width, height] = picture.getAttribute("viewBox").split(" ");
    picture.setAttribute("width", width);
    picture.setAttribute("height", height);
    picture.removeAttribute("style");
    port.postMessage({ svg: new XMLSerializer().serializeToString(picture) });
  } catch (error) {
    port.postMessage({ error: String(error?.message ?? error) });
  }
});
