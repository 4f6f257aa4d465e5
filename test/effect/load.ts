import assert from "node:assert/strict"
import { globSync, readFileSync } from "node:fs"
import { findPackageJSON } from "node:module"
import { pathToFileURL } from "node:url"

const DRIVER = import.meta.resolve("@effect/sql-sqlite-node/SqliteClient")

for (const importer of [import.meta.url, DRIVER]) {
  const { version } = JSON.parse(readFileSync(findPackageJSON("effect", importer)!, "utf8"))
  assert.equal(version, process.argv[2], `${importer} finds another Effect`)
}

// The TUI's modules need the host's renderer, and the command's entry runs as it loads.
const modules = globSync("src/**/*.ts", { exclude: ["src/tui/**", "src/cli/main.ts"] })
for (const path of modules) await import(pathToFileURL(path).href)
console.log(`${modules.length} modules load.`)
