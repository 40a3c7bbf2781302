// Loads the program and runs it, and tells the reader how that goes.
"use strict";

(() => {
  const status = document.getElementById("status");
  const message = document.getElementById("message");

  // end shows the last word. The canvas then gives all keys back to the browser.
  function end(text, failed) {
    if (status.className) return;
    status.className = failed ? "failed" : "ended";
    status.hidden = false;
    message.textContent = text;
    if (document.fullscreenElement) document.exitFullscreen();
    for (const canvas of document.querySelectorAll("canvas")) canvas.inert = true;
  }

  let loaded = 0;
  function count(chunk, stream) {
    loaded += chunk.length;
    if (!status.className) message.textContent = `Loading… ${(loaded / 1e6).toFixed(1)} MB`;
    stream.enqueue(chunk);
  }

  async function download(name) {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name} could not be loaded: status ${response.status}.`);
    return response.body.pipeThrough(new TransformStream({ transform: count }));
  }

  async function loadProgram(go) {
    const code = (await download("main.wasm.gzip")).pipeThrough(new DecompressionStream("gzip"));
    const response = new Response(code, { headers: { "Content-Type": "application/wasm" } });
    return (await WebAssembly.instantiateStreaming(response, go.importObject)).instance;
  }

  async function loadScene(name) {
    const response = new Response(await download(name));
    globalThis.maidScene = new Uint8Array(await response.arrayBuffer());
  }

  // keepErrors returns a function that gives the end of the program's standard error.
  function keepErrors() {
    const standardError = 2, mostCharacters = 16384;
    const decoder = new TextDecoder();
    const write = fs.writeSync;
    let errors = "";
    fs.writeSync = (file, bytes) => {
      if (file === standardError) {
        errors = (errors + decoder.decode(bytes, { stream: true })).slice(-mostCharacters);
      }
      return write(file, bytes);
    };
    return () => errors;
  }

  async function run() {
    if (location.protocol === "file:") {
      throw new Error("Browsers do not run this page from a file. Put its folder on a web server.");
    }
    const go = new Go();
    const errors = keepErrors();
    go.exit = (code) => {
      if (code === 0) end("The end. Reload the page to start again.", false);
      else end(errors() || `The program stopped with status ${code}.`, true);
    };
    const scene = document.body.dataset.scene;
    const [program] = await Promise.all([loadProgram(go), scene && loadScene(scene)]);
    await go.run(program);
  }

  addEventListener("maidshown", () => { status.hidden = true; });
  // An event with no exception is a mere notice, such as that a resize took two frames.
  addEventListener("error", (event) => event.error && end(event.message, true));
  run().catch((error) => end(error.message, true));
})();
