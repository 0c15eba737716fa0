// Runs in JupyterLite's page, and smooths what would stop a beginner there.
const pause = () => new Promise(done => setTimeout(done, 100));
const WIDGET = "application/vnd.jupyter.widget-view+json";

const { loading } = document.querySelector("script[data-loading]").dataset;
const banner = document.body.appendChild(document.createElement("div"));
Object.assign(banner, { id: "hanoi-loading", role: "status", textContent: loading });
banner.style.cssText = `position: fixed; bottom: 32px; left: 50%; translate: -50%; z-index: 2000; pointer-events: none;
  padding: .4em 1em; font: 18px system-ui, sans-serif; color: #1f2937; background: #fef6d8; border: 2px solid #d9a406`;

while (!window.jupyterapp) await pause();
const { commands, shell, serviceManager: { contents } } = window.jupyterapp;
const session = () => shell.currentWidget?.sessionContext;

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

// A cell that is run before its notebook has a kernel would ask the reader to choose one.
const execute = commands.execute.bind(commands);
commands.execute = async (name, ...rest) => {
  if (/^(notebook:run|runmenu:run)/.test(name) && !session()?.isReady) await session()?.ready;
  return execute(name, ...rest);
};

// A link to the next notebook would open the list of files.
const FILES = new URL("../files/", location).href;
const follow = async event => {
  const address = event.target.closest(".jp-RenderedMarkdown a[href]")?.href ?? "";
  if (!address.startsWith(FILES) || !address.endsWith(".ipynb")) return;
  event.preventDefault();
  event.stopPropagation();
  await shell.currentWidget.context.save();
  location.search = `?path=${address.slice(FILES.length)}`;
};
document.addEventListener("click", follow, { capture: true });

// The banner shows until the kernel has answered once.
const started = new WeakSet();
for (;;) {
  const kernel = session()?.session?.kernel;
  if (kernel && !started.has(kernel)) kernel.info.then(() => started.add(kernel));
  banner.hidden = kernel ? started.has(kernel) : Boolean(shell.currentWidget && !session()) || session()?.isReady;
  await pause();
}
