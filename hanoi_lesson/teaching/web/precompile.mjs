// Adds compiled bytecode to the archives that are named, in the current folder. Only the browser's own Python can make it.
import { pathToFileURL } from "node:url";
import { readFileSync, writeFileSync } from "node:fs";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const pyodide = await loadPyodide();
const addBytecode = pyodide.runPython(`
import importlib.util, pathlib, py_compile, site, zipfile

def add_bytecode(path):
    with zipfile.ZipFile(path, "a") as archive:
        for name in [name for name in archive.namelist() if name.endswith(".py")]:
            pathlib.Path("source").write_bytes(archive.read(name))
            installed = f"{site.getsitepackages()[0]}/{name}"
            mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile("source", "compiled", installed, doraise=True, invalidation_mode=mode)
            entry = zipfile.ZipInfo(importlib.util.cache_from_source(name))
            archive.writestr(entry, pathlib.Path("compiled").read_bytes(), zipfile.ZIP_DEFLATED)

add_bytecode`);
for (const name of process.argv.slice(2)) {
  pyodide.FS.writeFile("archive", readFileSync(name));
  addBytecode("archive");
  writeFileSync(name, pyodide.FS.readFile("archive"));
}
