import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join, relative } from "node:path"
import { expect, it } from "vitest"
import { CHECKOUT, MODEL } from "../../support/host.ts"
import { byStep, JobProject } from "../../support/jobs.ts"
import { call, claim, shell } from "../../support/model.ts"
import { useStage } from "../../support/useStage.ts"
import { onRelease, release, shellRule } from "../release.ts"

const stage = useStage(onRelease)

it("runs a plan in a monorepo's package, on config that only the checkout has", async () => {
  const work = new JobProject(
    stage,
    {
      "opencode.json": JSON.stringify(shellRule("echo committed*", "deny")),
      "packages/a/PLAN.md": "- [ ] Try the rules\n- [ ] Write b.txt\n",
    },
    "packages/a",
  )
  const { repository } = work
  // Steward and the provider move from the global config to an untracked one.
  const globalFile = join(stage.host.home, "config/opencode/opencode.json")
  const moved = readFileSync(globalFile, "utf8")
    .replace(
      JSON.stringify(CHECKOUT),
      JSON.stringify(relative(repository.path(".opencode"), CHECKOUT)),
    )
    // The hosts give their patch tool only to models of this name.
    .replace('"other":', `"gpt-5":${JSON.stringify(MODEL)},"other":`)
    .replace("fake/main", "fake/gpt-5")
  writeFileSync(globalFile, "{}")
  await stage.host.stop()
  await stage.host.start()
  repository.write({
    ".opencode/opencode.json": moved,
    "opencode.json": JSON.stringify(shellRule("echo edited*", "deny")),
    "packages/a/opencode.json": JSON.stringify(shellRule("echo untracked*", "deny")),
  })

  const stray = repository.path("stray.txt")
  const patchText = `*** Begin Patch\n*** Add File: ${stray}\n+a\n*** End Patch`
  await work.open({
    worker: byStep({
      "the rules": [
        ...["committed", "edited", "untracked"].map((word) => shell(`echo ${word} > ${word}.txt`)),
        call(release === "1.19" ? "apply_patch" : "patch", { patchText }),
        shell(`echo a > ${stray}`),
        shell(`sh -c 'echo a > ${repository.path("hidden.txt")}'`),
        claim(),
      ],
      "b.txt": [shell("echo $STEWARD_JOB > b.txt"), claim()],
    }),
  })
  const job = await work.pursue('--plan PLAN.md --check "test -f PLAN.md"')

  for (const { last } of work.requests.slice(4, 6))
    expect(last).toContain(`Work in ${job.worktree}`)
  expect(existsSync(stray)).toBe(false)
  expect(await work.line("your checkout changed")).toContain(": hidden.txt.")
  await work.session.command("jobs", "land")
  await work.line("landed on main")
  expect(work.git("diff", "--name-only", "main~2", "main").split("\n")).toEqual(
    ["PLAN.md", "b.txt", "committed.txt"].map((name) => `packages/a/${name}`),
  )
  expect(repository.read("packages/a/b.txt")).toBe(`${job.id}\n`)
  expect(repository.read("opencode.json")).toContain("echo edited")
})
