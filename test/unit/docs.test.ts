import { existsSync, readdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, it } from "vitest"

const TOP = join(import.meta.dirname, "../..")
const PAGES = ["README.md", ...readdirSync(join(TOP, "docs")).map((name) => `docs/${name}`)]

const proseOf = (path: string) => readFileSync(path, "utf8").replace(/^ *```[^]*?^ *```/gm, "")

const anchorsOf = (path: string) =>
  [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  )

it("has no link in the manual that leads nowhere", () => {
  const broken = PAGES.filter((page) => page.endsWith(".md")).flatMap((page) => {
    const path = join(TOP, page)
    const links = [...proseOf(path).matchAll(/]\((?!https:)([^)#]*)#?([^)]*)\)/g)]
    return links
      .filter(([, file, anchor]) => {
        const target = file === "" ? path : join(dirname(path), file)
        return !existsSync(target) || (anchor !== "" && !anchorsOf(target).includes(anchor))
      })
      .map(([link]) => `${page}: ${link}`)
  })
  expect(broken).toEqual([])
})
