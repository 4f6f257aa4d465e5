import { readdirSync, rmSync } from "node:fs"
import { join } from "node:path"
import { Effect } from "effect"
import { describe, expect, it } from "vitest"
import { type Files, Repository } from "../../support/repository.ts"
import { beginIn, useScratch } from "../../support/workspace.ts"

const scratch = useScratch()

/** Each call builds the layer anew, so all that holds here also holds across restarts. */
async function begin(files?: Files, data = scratch) {
  const repository = new Repository(scratch, files)
  const goal = await beginIn(data, repository.directory)
  const check = (command: string) =>
    goal.use(({ recordOutput, run }) =>
      recordOutput(repository.directory).pipe(
        Effect.andThen(run(repository.directory, command, 60_000)),
        Effect.tap((result) => Effect.sync(() => expect(result).toMatchObject({ exitCode: 0 }))),
        Effect.scoped,
      ),
    )
  const output = () => goal.use((workspace) => workspace.output(repository.directory))
  const changed = async () => Object.keys(await goal.patches())
  return { repository, goal, check, output, changed }
}

describe("a check's output", () => {
  it("is named and left out of snapshots, however often the check rewrites it", async () => {
    const { goal, check, output } = await begin({ ".gitignore": "*.log\n" })
    for (const run of [1, 2]) {
      await check(`mkdir -p out; echo ${run} | tee junit.xml a.log "out/$(printf 'caf\\351')"`)
      expect(await output()).toEqual(["junit.xml", "out/caf\uFFFD"])
      expect(await goal.tree()).toBe(goal.baseline)
    }
  })

  it("is never a file that was there before", async () => {
    const { repository, check, output, changed } = await begin({ a: "a", b: "b", c: "c" })
    repository.write({ new: "work" })
    rmSync(repository.path("c"))
    await check("echo formatted | tee a b c new; git rm --quiet --cached b")
    expect(await output()).toEqual([])
    expect(await changed()).toEqual(["modified a", "modified b", "modified c", "added new"])
  })

  it("is not an older file that the check ceases to ignore", async () => {
    const { repository, check, output } = await begin({ ".gitignore": "cheat.js\n" })
    repository.write({ "cheat.js": "work" })
    const written = Date.now()
    await expect.poll(Date.now).toBeGreaterThan(written + 20)
    await check(": > .gitignore")
    expect(await output()).toEqual([])
  })

  it("is work once it is tracked", async () => {
    const { repository, check, output, changed } = await begin()
    await check("echo 1 > made.js")
    repository.git("add", "made.js")
    expect([await output(), await changed()]).toEqual([[], ["added made.js"]])
  })

  it("is work once anything else writes it, even if a check then formats it", async () => {
    const { repository, check, output, changed } = await begin()
    await check("echo 1 > made.js")
    repository.write({ "made.js": "2\n" })
    expect([await output(), await changed()]).toEqual([[], ["added made.js"]])
    await check("echo >> made.js")
    expect([await output(), await changed()]).toEqual([[], ["added made.js"]])
    await check("echo 1 > made.js")
    expect([await output(), await changed()]).toEqual([["made.js"], []])
  })

  it("includes a repository that it clones, and holds for a goal that begins later", async () => {
    const { repository, check, output } = await begin()
    await check(`git clone --quiet ${new Repository(scratch).directory} vendor`)
    expect(await output()).toEqual(["vendor/README.md"])
    const later = await beginIn(scratch, repository.directory)
    const site = { ...later.site, id: "from-a-commit" }
    const head = repository.git("rev-parse", "HEAD").trim()
    const baseline = await later.use((workspace) => workspace.begin(site, head))
    expect(await later.use((workspace) => workspace.snapshot(site))).toBe(baseline)
  })

  it("is found in a repository that was added with no .gitmodules", async () => {
    const { repository, check, output } = await begin()
    repository.git("clone", "--quiet", new Repository(scratch).directory, "inner")
    repository.git("-c", "advice.addEmbeddedRepo=false", "add", "--no-warn-embedded-repo", "inner")
    await check("echo 1 > inner/junit.xml")
    expect(await output()).toEqual(["inner/junit.xml"])
  })

  it("breaks no protection, which the check's change to any other file does", async () => {
    const { repository, goal, check } = await begin({ "test/a.js": "a", "test/b.js": "b" })
    await check("echo 1 > test/old.xml")
    await goal.protect("test/**")
    repository.git("rm", "--quiet", "test/b.js")
    await check("cd test; echo 2 | tee old.xml new.xml a.js b.js")
    expect(await goal.violations("test/**")).toEqual(["test/a.js", "test/b.js"])
  })

  it("is forgotten with its work tree", async () => {
    const data = join(scratch, "own")
    const [first, second] = [await begin(undefined, data), await begin(undefined, data)]
    await first.check("touch junit.xml")
    expect(await second.output()).toEqual([])
    rmSync(first.repository.directory, { recursive: true })
    await second.check("touch junit.xml")
    expect(readdirSync(join(data, "data", "output"))).toHaveLength(1)
  })

  it("is nothing outside git", async () => {
    const { repository, check, output } = await begin()
    rmSync(repository.path(".git"), { recursive: true })
    await check("touch junit.xml")
    expect(await output()).toEqual([])
  })
})

it("names the changes that weigh most in the diff, not the largest files", async () => {
  const long = Array.from({ length: 50_000 }, (_, n) => `line ${n}\n`).join("")
  const { repository, goal } = await begin({ "long.txt": long, "gone.txt": "bye\n".repeat(5000) })
  rmSync(repository.path("gone.txt"))
  repository.write({
    "long.txt": `${long}more\n`,
    "bundle.js": "x".repeat(300_000),
    "photo.png": new Uint8Array(900_000),
    "yarn.lock": long,
    ...Object.fromEntries([1, 2, 3].map((n) => [`${n}.txt`, "text\n".repeat(n * 100)])),
  })
  const span = { from: goal.baseline!, to: await goal.tree() }
  const largest = await goal.use((workspace) => workspace.largest(goal.site, span))
  expect(largest.map(({ path }) => path)).toEqual([
    "bundle.js",
    "gone.txt",
    "3.txt",
    "2.txt",
    "1.txt",
  ])
  expect(largest[0].bytes).toBeCloseTo(300_000, -3)
})
