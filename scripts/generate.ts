// Renews generated/, through which a plain Node project imports and type-checks the package.
// TypeScript would check our sources under that project's options, and Node would not load them.
import { execFileSync } from "node:child_process"
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join, posix, relative } from "node:path"
import { pathToFileURL } from "node:url"

const ROOT = dirname(import.meta.dirname)
const ENTRIES = ["index", "rpc", "testing/index"]
const NOTE = "// Made from src/ by `npm run generate`. Do not edit.\n"
const EMIT = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--rootDir", "src"]
const AS_OUR_TSCONFIG = [
  "--strict",
  "--noUncheckedIndexedAccess",
  "--target",
  "es2024",
  "--types",
  "node",
]
const TSC = join(
  dirname(createRequire(import.meta.url).resolve("typescript/package.json")),
  "bin/tsc",
)

const tsc = (...args: string[]): string =>
  execFileSync(process.execPath, [TSC, "--ignoreConfig", "--module", "nodenext", ...args], {
    cwd: ROOT,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  })

/** The declarations that the entries' own lead to, which are far fewer than their code needs. */
function writeDeclarations(target: string) {
  const all = mkdtempSync(join(ROOT, "node_modules", ".declarations-"))
  try {
    const sources = ENTRIES.map((entry) => `src/${entry}.ts`)
    tsc(...EMIT, ...AS_OUR_TSCONFIG, "--outDir", all, ...sources)
    writeFileSync(join(all, "package.json"), '{ "type": "module" }')
    const reached = tsc("--listFilesOnly", ...ENTRIES.map((entry) => join(all, `${entry}.d.ts`)))
    for (const file of reached.trim().split(/\r?\n/)) {
      const path = relative(all, file)
      if (path.startsWith("..")) continue
      cpSync(file, join(target, path))
      writeFileSync(join(target, path), NOTE + withOptionalHostTypes(readFileSync(file, "utf8")))
    }
  } finally {
    rmSync(all, { recursive: true })
  }
}

/** OpenCode's types matter only to a project that has them installed. */
const withOptionalHostTypes = (declarations: string): string =>
  declarations.includes('from "@opencode') ? `// @ts-nocheck\n${declarations}` : declarations

async function writeEntry(target: string, entry: string) {
  const names = Object.keys(
    await import(pathToFileURL(join(ROOT, "src", `${entry}.ts`)).href),
  ).toSorted()
  const loader = posix.relative(posix.dirname(`generated/${entry}`), "src/loadInNode.js")
  const code = `import { load } from "${loader}"

export const { ${names.join(", ")} } = await load("./${entry}.ts")
`
  writeFileSync(join(target, `${entry}.js`), NOTE + code)
}

/** Writes the folder's files into `target`, which does not exist yet. */
export async function generate(target: string) {
  writeDeclarations(target)
  for (const entry of ENTRIES) await writeEntry(target, entry)
}

if (import.meta.main) {
  rmSync(join(ROOT, "generated"), { recursive: true, force: true })
  await generate(join(ROOT, "generated"))
}
