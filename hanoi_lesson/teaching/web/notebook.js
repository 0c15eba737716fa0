// Runs in JupyterLite's page, and smooths what would stop a beginner there.
const pause = () => new Promise(done => setTimeout(done, 100));
const WIDGET = "application/vnd.jupyter.widget-view+json";

const { loading, home, files } = JSON.parse(document.querySelector("script[data-hanoi]").dataset.hanoi);
const banner = document.body.appendChild(document.createElement("div"));
Object.assign(banner, { id: "hanoi-loading", role: "status", textContent: loading });
banner.style.cssText = `position: fixed; bottom: 32px; left: 50%; translate: -50%; z-index: 2000; pointer-events: none;
  padding: .4em 1em; font: 18px system-ui, sans-serif; color: #1f2937; background: #fef6d8; border: 2px solid #d9a406`;

// When the page is idle, JupyterLite draws more cells, which slows Python. So while Python works, it draws only a little ahead of the reader.
const isFarAhead = () => document.querySelector(".jp-Cell:last-of-type")?.getBoundingClientRect().top > 2 * innerHeight;
const REST = 1000; // milliseconds. In a shorter pause, Python is only between two cells
let lastWorked = Infinity;
const isPythonWorking = () => performance.now() < lastWorked + REST;
const whenIdle = window.requestIdleCallback?.bind(window);
if (whenIdle) window.requestIdleCallback = (work, options) => {
  const attempt = deadline => (isPythonWorking() && isFarAhead() ? pause().then(() => whenIdle(attempt, options)) : work(deadline));
  return whenIdle(attempt, options);
};

while (!window.jupyterapp) await pause();
const { commands, shell, serviceManager: { contents } } = window.jupyterapp;
const session = () => shell.currentWidget?.sessionContext;

// A bookmark, or a link in an earlier version's notebook, may name a file that the site no longer has.
const wanted = new URLSearchParams(location.search).get("path");
if (wanted) window.jupyterapp.started.then(() => contents.get(wanted, { content: false })).catch(() => location.replace("../index.html"));

// A saved widget points into a kernel that will be gone.
const save = contents.save.bind(contents);
contents.save = (path, model) => {
  for (const { outputs = [] } of model?.content?.cells ?? []) {
    outputs.forEach(({ data }, index) => {
      if (data?.["text/html"] && data[WIDGET]) outputs[index] = { ...outputs[index], data: { ...data, [WIDGET]: undefined } };
    });
  }
  return save(path, model?.type === "notebook" ? JSON.parse(JSON.stringify(model)) : model);
};

// Over plain HTTP, JupyterLite cannot show Python the site's files. So Python fetches those that the cells use.
const FILES = new URL("../files/", location).href;
const FETCH = `async def _fetch(names, address):
    import importlib, pathlib, urllib.parse, pyodide.http
    for name in names:
        if not (path := pathlib.Path(name)).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(await (await pyodide.http.pyfetch(address + urllib.parse.quote(name))).bytes())
    importlib.invalidate_caches()
await _fetch(${JSON.stringify(files)}, ${JSON.stringify(FILES)})`;

// A cell that is run before its notebook has a kernel would ask the reader to choose one.
const execute = commands.execute.bind(commands);
commands.execute = async (name, ...rest) => {
  if (/^(notebook:run|runmenu:run)/.test(name) && !session()?.isReady) await session()?.ready;
  if (/^(notebook:run|runmenu:run)/.test(name) && files.length) session()?.session?.kernel?.requestExecute({ code: FETCH, silent: true });
  return execute(name, ...rest);
};

// A link to the next notebook would open the list of files.
const follow = async event => {
  const address = event.target.closest(".jp-RenderedMarkdown a[href]")?.href ?? "";
  if (!address.startsWith(FILES) || !address.endsWith(".ipynb")) return;
  event.preventDefault();
  event.stopPropagation();
  await shell.currentWidget.context.save();
  location.search = `?path=${address.slice(FILES.length)}`;
};
document.addEventListener("click", follow, { capture: true });

// The link takes its own room in the notebook's top bar. JupyterLab's page has no such bar, and a phone does not show it.
const link = Object.assign(document.createElement("a"), { id: "hanoi-home", href: "../index.html", textContent: `⌂ ${home}` });
document.body.append(link);
window.jupyterapp.restored.then(() => {
  const bar = document.querySelector("#top-panel:has(#jp-NotebookLogo)");
  if (bar) new ResizeObserver(() => (bar.offsetHeight ? bar : document.body).append(link)).observe(bar);
});
link.onclick = async event => {
  event.preventDefault();
  await shell.currentWidget?.context?.save();
  location = link.href;
};
document.head.appendChild(document.createElement("style")).textContent = `
  #hanoi-home { position: fixed; top: 0; right: 56px; z-index: 1000; padding: 0 14px; font: 16px/44px system-ui, sans-serif; color: #0b63a8; text-decoration: underline; }
  #top-panel > #hanoi-home { position: static; flex: none; line-height: 42px; }
  #top-panel:has(#hanoi-home) > #jp-top-bar { min-width: 0; overflow: hidden; }
  .jp-NotebookKernelLogo, .jp-NotebookCheckpoint { display: none !important; }
  @media (max-width: 760px) { body > #hanoi-home { inset: auto 0 0 auto; background: #fff; border-top-left-radius: 8px; } }
  @media (any-pointer: coarse) {
    .jp-NotebookPanel-toolbar { min-height: 48px !important; }
    .jp-NotebookPanel-toolbar > .jp-CommandToolbarButton > jp-button { min-width: 44px; height: 44px; }
    .jp-NotebookPanel-toolbar > .jp-CommandToolbarButton svg { width: 24px; height: 24px; }
    .jp-RenderedMarkdown summary { padding: 12px 0; }
  }`;

// A double tap or Enter on a cell of choices would open its Markdown, with all the replies.
const keepFolded = event => {
  if (event.target.closest?.(".jp-MarkdownCell")?.querySelector(".jp-RenderedMarkdown details")) event.stopPropagation();
};
addEventListener("dblclick", keepFolded, { capture: true });
addEventListener("keydown", event => {
  const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
  if (event.key === "Enter" && isPlain && !event.target.isContentEditable) keepFolded(event);
}, { capture: true });

// A menu acts on the item that the pointer last moved over, and a finger does not move before it taps.
addEventListener("pointerup", event => {
  if (!event.target.closest?.(".lm-Menu-item")) return;
  event.target.dispatchEvent(new PointerEvent("pointermove", event));
  // A tap ends in a click. It would land behind the closed menu, and dismiss a dialog that has just opened.
  event.target.addEventListener("touchend", touch => touch.preventDefault(), { once: true });
}, { capture: true });

// The banner shows until the kernel has answered once.
const started = new WeakSet();
for (;;) {
  const kernel = session()?.session?.kernel;
  if (kernel && !started.has(kernel)) kernel.info.then(() => started.add(kernel));
  banner.hidden = kernel ? started.has(kernel) : Boolean(shell.currentWidget && !session()) || session()?.isReady;
  if (!banner.hidden || kernel?.status === "busy" || lastWorked === Infinity) lastWorked = performance.now();
  await pause();
}
