import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { steward } from "../hosts/steward.ts"
import { hang, steps, write } from "../support/model.ts"
import { Repository } from "../support/repository.ts"
import { QUICK } from "../support/scripts.ts"
import { Stage } from "../support/stage.ts"
import { until } from "../support/wait.ts"

it("finds a goal that a restart left standing, from another folder of its repository", async () => {
  await using stage = await new Stage().start({ config: QUICK })
  const project = new Repository(stage.host.home, { "app/a": "", "docs/b": "" })
  const repository = Object.create(project, { directory: { value: project.path("app") } })
  const session = await stage.session({ repository, worker: steps(write("a", "new\n"), hang) })
  await session.goal("Paint it")
  await until("the second request", () => session.requests().length === 2)
  await stage.host.stop("SIGKILL")
  // The host may start in a repository, whose files must not name a phone.
  for (const folder of [stage.host.home, project.directory]) {
    writeFileSync(join(folder, ".env"), `STEWARD_NTFY_URL=${stage.model.url}/topic\n`)
  }
  await stage.host.start()
  const run = (...args: string[]) => steward(stage.host, project.path("docs"), ...args).ended

  expect((await run("status")).out).toMatch(/^1 needs you[^]*not running: Paint it[^]*last active/)
  expect((await run("report")).out).toMatch(/^# Goal not running\.[^]*modified app\/a \(\+1 −0\)/)
  expect(await run("report", "--html", "missing/night.html")).toMatchObject({
    code: 1,
    err: expect.stringMatching(/could not be written.*no such file/),
  })
  expect(await stage.host.rpc(project.directory, "diagnose", {})).not.toContainEqual(
    expect.objectContaining({ name: "phone" }),
  )

  await run("up")
  await until("the goal to go on", () => session.requests().length > 2)
  expect((await run("status")).out).not.toContain("not running")
})
