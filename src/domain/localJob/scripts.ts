// Which files a measure's command runs. Those are protected, and its other arguments are not, since
// they may be the very code that is to change.
import { readWord, simpleCommands } from "../shellWords.ts"

const WRAPPER = /^(?:\w+=.*|-.*|env|time|nice|exec|npx|bunx|dlx|uv|poetry|pipenv|bundle|run)$/
const INTERPRETER =
  /^(?:node|bun|deno|tsx|ts-node|python[\d.]*|(?:ba|z|da)?sh|ruby|perl|php|go|Rscript|pytest|vitest|jest)$/
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/

export interface Scripts {
  /** For each command, the paths that may be its script. The first that exists is. */
  readonly candidates: ReadonlyArray<ReadonlyArray<string>>
  /** The scripts of package.json that it runs, or would if they were added. */
  readonly names: ReadonlyArray<string>
}

const wordsOf = (command: string): ReadonlyArray<string> => {
  const words: Array<string> = []
  for (let at = 0; at < command.length;) {
    const { value, next } = readWord(command, at)
    words.push(value)
    at = Math.max(next, at + 1)
  }
  return words
}

export const scriptsOf = (
  command: string,
  inPackage: Readonly<Record<string, string>>,
): Scripts => {
  const candidates: Array<ReadonlyArray<string>> = []
  const names = new Set<string>()

  const followWords = (all: ReadonlyArray<string>, folder: string): void => {
    const [program = "", ...args] = all.slice(all.findIndex((word) => !WRAPPER.test(word)))
    const name = args.find((word) => !WRAPPER.test(word)) ?? ""
    const add = (paths: ReadonlyArray<string>) => candidates.push(paths.map((it) => folder + it))
    if (PACKAGE_MANAGER.test(program) && Object.hasOwn(inPackage, name)) {
      for (const each of [`pre${name}`, name, `post${name}`].filter((it) => !names.has(it))) {
        names.add(each)
        follow(inPackage[each] ?? "")
      }
    } else if (INTERPRETER.test(program.replace(/.*\//, ""))) {
      const module = args.includes("-m") ? name.replaceAll(".", "/") : undefined
      const isInline = args.some((word) => /^(?:-[ecp]|--eval|--print)$/.test(word))
      if (!isInline) add(module ? [`${module}.py`, `${module}/__main__.py`, ...args] : args)
    } else if (PACKAGE_MANAGER.test(program)) followWords(args, folder)
    else if (program === "make") add(["GNUmakefile", "makefile", "Makefile"])
    else if (/[./]/.test(program)) add([program])
  }

  const follow = (text: string): void => {
    let folder = ""
    for (const words of simpleCommands(text).map(wordsOf)) {
      if (words[0] === "cd") folder += `${words[1]}/`
      else followWords(words, folder)
    }
  }

  follow(command)
  return { candidates, names: [...names] }
}
