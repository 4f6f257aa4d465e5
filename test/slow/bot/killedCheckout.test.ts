import { existsSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { BotStage, delivers, runs } from "../../support/botStage.ts"
import { until } from "../../support/wait.ts"
import { scriptsOnPath } from "./scriptsOnPath.ts"

it("recovers from kill -9 while it makes a worktree, and publishes no missing file", async () => {
  using scripts = scriptsOnPath()
  const [armed, stalled] = ["armed", "stalled"].map((name) => join(scripts.directory, name))
  // The first checkout writes nothing, and lasts as long as the host does.
  scripts.add(
    "git",
    `case "$*" in *"read-tree --reset -u"*)
      if mv ${armed} ${stalled}; then while kill -0 $PPID; do sleep 0.1; done; exit 1; fi 2>/dev/null
    esac
    PATH=\${PATH#*:} exec git "$@"`,
  )
  writeFileSync(armed, "")
  await using bots = await new BotStage().start({ env: { PATH: scripts.PATH } })
  const { host } = bots.stage
  const project = await bots.project({ worker: runs(delivers("a.txt")) })
  const issue = await project.mention()
  await until("the checkout to begin", () => existsSync(stalled), 60_000)
  await host.stop()
  expect(project.clone.git("worktree", "list")).toContain("locked")

  await host.start()
  await host.load(project.clone.directory)

  const { branch, sessions } = await project.reaches(issue, "idle", 1)
  expect(project.hosted.bare.git("diff", "--name-status", "main", branch).trim()).toBe("A\ta.txt")
  expect(project.clone.git("worktree", "list").trim().split("\n")).toHaveLength(2)
  expect(project.kinds(issue)).toEqual(["ack", "result"])
  expect(sessions).toHaveLength(1)
})
