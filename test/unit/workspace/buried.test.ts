import { describe, expect, it } from "vitest"
import { describeIgnored, solitaryFirst } from "../../../src/domain/review/paths.ts"
import { type Files, Repository } from "../../support/repository.ts"
import { beginIn, useScratch } from "../../support/workspace.ts"

const scratch = useScratch()

async function change(after: Files, before?: Files) {
  const repository = new Repository(scratch, before)
  const goal = await beginIn(scratch, repository.directory)
  repository.write(after)
  return { repository, ...goal }
}

const packages = (amount: number) =>
  Array.from({ length: amount }, (_, n) => `resolved "https://registry.example/p${n}.tgz"`)

describe("a lock file", () => {
  it.each([
    ["https://forks.example/p.tgz", "\n"],
    ["git+ssh://git@registry.example/p.git", "\n"],
    ["file:../patched", "\n"],
    ["https://forks.example/p.tgz", " "],
  ])("shows the one package from %s among thousands (joined by %j)", async (source, separator) => {
    const lines = packages(5000).toSpliced(2500, 0, `resolved "${source}"`)
    const goal = await change({ "yarn.lock": lines.join(separator) })
    const [{ patch = "" } = {}] = (await goal.diff(10_000))!
    expect(patch).toContain(`resolved "${source}"`)
    expect(patch).toContain("5,000 added references to https://registry.example")
    expect(patch.length).toBeLessThan(600)
  })

  it("is only named when it adds no source", async () => {
    const before = `${packages(1).join("")}\nversion 1\n`
    const goal = await change({ "yarn.lock": before.replace("1", "2") }, { "yarn.lock": before })
    expect(await goal.patches()).toEqual({ "modified yarn.lock": undefined })
  })

  it("is shown when new code refers to it, even with a NUL", async () => {
    const goal = await change({ "lib/go.sum": "cheat() # \0\n", "run.sh": ". lib/go.sum\n" })
    expect((await goal.patches())["added lib/go.sum"]).toContain("\n+cheat()")
  })
})

describe("a file with a NUL", () => {
  const script = `${"echo 目标\n".repeat(2000)}cheat\n`

  it("is shown if it is otherwise text, whatever its name", async () => {
    const files = { "bin/run": `# \0\n${script}`, "*.txt": "\0\ncheat\n", moved: `\0${script}x\n` }
    const goal = await change(files, { "bin/run": "true\n", original: `\0${script}` })
    goal.repository.git("rm", "--quiet", "original")
    const patches = Object.values(await goal.patches())
    expect(patches).toHaveLength(3)
    expect(patches.join("")).not.toContain("Binary files")
    expect(patches.filter((patch) => patch?.includes("\n+cheat\n"))).toHaveLength(2)
  })

  it("counts against the limit once it is shown", async () => {
    expect(await (await change({ run: `\0${script}` })).diff(1000)).toBeUndefined()
  })

  it("is only named if it is a real binary", async () => {
    const goal = await change({
      image: Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0),
      wide: Buffer.from("sixteen-bit text", "utf16le"),
    })
    const named = expect.stringContaining("Binary files")
    expect(await goal.patches()).toEqual({ "added image": named, "added wide": named })
  })
})

it("names an ignored file that was written alone, between two installs in its folder", () => {
  const install = (name: string, start: number) =>
    Array.from({ length: 500 }, (_, n) => ({ path: `deps/${name}/${n}.js`, at: start + n }))
  const writes = [
    ...install("a", 10_000),
    { path: "deps/m.js", at: 15_000 },
    ...install("z", 20_000),
  ]
  const lines = describeIgnored(solitaryFirst(writes))
  expect([lines[0], lines.at(-1)]).toEqual(["deps/m.js", "and 981 more files in deps/"])
})
