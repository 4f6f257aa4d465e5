import { expect, it } from "vitest"
import { askFirst, delivers, proceed, runs } from "../support/botStage.ts"
import { FreshHomes } from "../support/freshHomes.ts"
import { steps } from "../support/model.ts"
import { usePostgres } from "./postgres.ts"

const postgres = usePostgres()

it("passes a task and its approval from one fresh home to the next, with no wait for a takeover", async () => {
  await using world = await FreshHomes.start({
    triage: steps(askFirst("Which colour?"), proceed()),
    worker: runs(delivers("a.txt")),
  })
  const { hosted } = world
  const url = (world.env["STEWARD_DATABASE_URL"] = postgres.database())
  const issue = hosted.openIssue("@opencodebot paint it")
  expect(await world.once()).toMatchObject({ outcome: "ok", tasks: [{ phase: "asking" }] })
  const held = "SELECT count(machine), (SELECT count(*) FROM steward.machines) FROM steward.tasks"
  expect(postgres.query(url, held)).toEqual([["0", "0"]])

  const pull = (await world.reply(issue, "Blue."))!.tasks[0]!.pullRequest!
  hosted.setCheck(pull, "ci", "pending")
  expect(await world.reply(pull, "/merge")).toMatchObject({ tasks: [{ phase: "idle" }] })
  hosted.setCheck(pull, "ci", "success")
  expect(await world.once()).toMatchObject({ tasks: [{ pullRequestState: "merged" }] })
})
