// Loads the program and runs it, and tells the reader how that goes.
// Ebitengine reloads the page by itself when its WebGL context is lost.
"use strict";

function startPage() {
  const [status, message, progress, retry, fullScreen] =
    ["status", "message", "progress", "retry", "fullscreen"].map((id) => document.getElementById(id));
  const [programSize, gzippedSize, sceneSize] =
    ["programSize", "gzippedSize", "sceneSize"].map((name) => Number(document.body.dataset[name]));

  // end shows the last word. The canvas then gives all keys back to the browser.
  function end(text, failed) {
    if (status.className) return;
    status.className = failed ? "failed" : "ended";
    status.hidden = false;
    fullScreen.hidden = true;
    message.textContent = text;
    if (document.fullscreenElement) document.exitFullscreen();
    for (const canvas of document.querySelectorAll("canvas")) canvas.inert = true;
  }

  // A DownloadError is one that trying again may mend.
  class DownloadError extends Error {}

  // What has arrived of each file, from 0 to 1. It is counted after all unpacking, so it does not
  // matter what the server has compressed.
  const arrived = { program: 0, scene: 0 };
  function counter(file, size) {
    arrived[file] = 0;
    let bytes = 0;
    return new TransformStream({
      transform(chunk, stream) {
        bytes += chunk.length;
        arrived[file] = Math.min(bytes / size, 1);
        progress.value = (arrived.program * gzippedSize + arrived.scene * sceneSize) / (gzippedSize + sceneSize);
        stream.enqueue(chunk);
      },
    });
  }

  // download returns a file's bytes, as they come out of a function on its stream.
  async function download(name, cache, through) {
    let failure = "no answer";
    try {
      const response = await fetch(name, { cache });
      failure = response.ok ? "cut short" : `status ${response.status}`;
      if (response.ok) return await new Response(await through(response.body)).arrayBuffer();
    } catch (error) {
      console.warn(error);
    }
    throw new DownloadError(`${name}: ${failure}.`);
  }

  // unpacked returns the program's code. A server that calls the file's encoding gzip has had the
  // browser unpack it already.
  async function unpacked(body) {
    const [glimpse, whole] = body.tee();
    const reader = glimpse.getReader();
    const { value: start } = await reader.read();
    reader.cancel().catch(() => {}); // whoever reads the whole hears of any error
    return start?.[0] === 0 ? whole : whole.pipeThrough(new DecompressionStream("gzip"));
  }

  async function loadProgram(cache) {
    const code = await download("main.wasm.gzip", cache,
      async (body) => (await unpacked(body)).pipeThrough(counter("program", programSize)));
    return WebAssembly.compile(code).catch((error) => {
      if (code.byteLength < programSize) throw new DownloadError("main.wasm.gzip: cut short.");
      throw new Error(`This browser cannot run the page. Try a newer one.\n${error.message}`);
    });
  }

  async function loadScene(cache) {
    const scene = new Uint8Array(
      await download("scene.zip", cache, (body) => body.pipeThrough(counter("scene", sceneSize))));
    const lastRecord = String.fromCharCode(...scene.slice(-22, -18));
    if (lastRecord !== "PK\x05\x06") throw new DownloadError("scene.zip: cut short.");
    return scene;
  }

  // load returns the program and the scene. After a failure it waits for the reader, and then asks
  // only for what it lacks, past the cache, which may hold the broken file.
  async function load() {
    const loaded = [];
    const files = sceneSize ? [loadProgram, loadScene] : [loadProgram];
    for (let cache = "no-cache"; ; cache = "reload") {
      const outcomes = await Promise.allSettled(files.map(async (file, i) => (loaded[i] ??= await file(cache))));
      const errors = outcomes.flatMap((outcome) => outcome.reason ?? []);
      if (errors.length === 0) return loaded;
      if (!(errors[0] instanceof DownloadError)) throw errors[0];
      showCutDownload(errors[0].message);
      retry.focus();
      await new Promise((resolve) => (retry.onclick = resolve));
      status.removeAttribute("class");
      message.textContent = "Loading…";
    }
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

  async function instantiate(go) {
    const [program, scene] = await load();
    globalThis.maidScene = scene;
    return WebAssembly.instantiate(program, go.importObject);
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
    await go.run(await instantiate(go));
  }

  // The whole document fills the screen, so that the button is there to leave it again.
  fullScreen.addEventListener("click", () => {
    const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    change.catch(console.warn);
    document.querySelector("canvas")?.focus();
  });
  fullScreen.addEventListener("mousedown", (event) => event.preventDefault()); // which would take the focus
  addEventListener("fullscreenchange", () => {
    fullScreen.setAttribute("aria-pressed", Boolean(document.fullscreenElement));
  });

  addEventListener("maidshown", () => {
    status.hidden = true;
    fullScreen.hidden = !document.fullscreenEnabled;
  });
  // An event with no exception is a mere notice, such as that a resize took two frames.
  addEventListener("error", (event) => event.error && end(event.message, true));
  run().catch((error) => end(error.message, true));
}
