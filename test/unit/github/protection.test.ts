import { beforeEach, expect, test, vi } from "vitest"
import { NO_RULES } from "../../../src/domain/bot/forge.ts"
import { OWN_WORKFLOW } from "../../../src/domain/bot/paths.ts"
import { ALL_GRANTS } from "../../support/github/tokens.ts"
import { failure, run, useGitHub } from "./useGitHub.ts"

const world = useGitHub()
let head: string

beforeEach(() => {
  head = world.repo.pushAs("steward-bot", "fix", { "a.txt": "a\n" })
  world.repo.openPull("fix", { as: "steward-bot" })
})

const checks = async () => run((await world.connect()).checks(head))

test.each(["cancelled", "failure"] as const)("a green run replaces a %s one", async (result) => {
  world.repo.runWorkflow(1, "CI", result, { test: result })
  world.repo.runWorkflow(1, "CI", "success", { test: "success" })
  expect(await checks()).toMatchObject({ state: "green", failures: [], stalled: [] })
})

test("a failed run replaces a green one, and another workflow's job of that name does not", async () => {
  world.repo.runWorkflow(1, "CI", "success", { test: "success" })
  world.repo.runWorkflow(1, "CI", "failure", { test: "failure", lint: "cancelled" })
  world.repo.runWorkflow(1, "Docs", "success", { test: "success" })
  expect(await checks()).toMatchObject({ state: "failing", failures: [{ name: "test" }] })
})

test("nothing of a cancelled run counts once the next has begun", async () => {
  world.repo.runWorkflow(1, "CI", "cancelled", { test: "cancelled", "all green": "failure" })
  world.repo.runWorkflow(1, "CI", "pending")
  expect(await checks()).toMatchObject({ state: "pending", failures: [], stalled: [] })
})

test.each(["cancelled", "action_required"] as const)("%s is left to a person", async (result) => {
  world.repo.setCheck(1, "deploy", result)
  expect(await checks()).toMatchObject({
    state: "pending",
    failures: [],
    stalled: [{ name: "deploy", result }],
  })
})

test("in Actions the bot's own job is no check, and a run that awaits approval is", async () => {
  vi.stubEnv("GITHUB_TOKEN", world.github.tokens.installation("github-actions"))
  world.repo.runWorkflow(1, OWN_WORKFLOW, "pending", { [OWN_WORKFLOW]: "pending" })
  expect(await checks()).toMatchObject({ state: "none" })
  world.repo.runWorkflow(1, "CI", "action_required")
  expect(await checks()).toMatchObject({ state: "pending", stalled: [{ name: "CI" }] })
})

test("a token that may not read check runs gets the runs of Actions, free of quota", async () => {
  const grants = { ...ALL_GRANTS, checks: undefined }
  vi.stubEnv("GITHUB_TOKEN", world.github.tokens.fineGrained("steward-bot", grants))
  const forge = await world.connect()
  const read = () => run(forge.checks(head))
  expect(await read()).toMatchObject({ state: "unknown" })

  world.repo.runWorkflow(1, "CI", "failure", { lint: "success", test: "failure" })
  expect(await read()).toMatchObject({
    state: "failing",
    failures: [{ name: "test", output: expect.stringContaining("The log of test") }],
  })
  world.repo.runWorkflow(1, "CI", "success", { test: "success" })
  expect(await read()).toMatchObject({ state: "green", isOnlyActions: true })
  expect(await world.statuses(read)).toEqual([304, 304])
})

test.each([
  ["a ruleset", false, "write"],
  ["classic protection", true, "write"],
  ["classic protection, as an admin sees it", true, "admin"],
] as const)("the rules of %s are read", async (_, isClassic, permission) => {
  world.repo.setPermission("steward-bot", permission)
  const rules = { approvals: 2, checks: ["test"], signatures: true, mergeQueue: true }
  world.repo.protections.set("main", { isClassic, codeOwners: true, ...rules })
  const forge = await world.connect()
  expect(await run(forge.branchRules!("main"))).toEqual({
    approvals: 2,
    checks: ["test"],
    needsCodeOwner: true,
    needsResolvedThreads: false,
    needsSignatures: true,
    hasMergeQueue: true,
  })
  expect(await run(forge.branchRules!("not/yet"))).toEqual(NO_RULES)
  expect(await run(forge.pullRequest(1))).toMatchObject({ mergeable: true, mergeState: "blocked" })
})

test("an outage is not taken for a branch without rules", async () => {
  const forge = await world.connect()
  world.github.failNext("POST /graphql")
  expect(await failure(forge.branchRules!("main"))).toMatchObject({ reason: "passing" })
})

test("joining and leaving a merge queue can be repeated, and a drop has its reason", async () => {
  const queue = (await world.connect()).mergeQueue!
  expect(await failure(queue.join(1, world.repo.head()))).toMatchObject({ reason: "refused" })
  await run(queue.join(1, head))
  await run(queue.join(1, head))
  expect(await run(queue.whyDropped(1))).toBeUndefined()
  world.repo.dropFromQueue(1, "failed_checks")
  await run(queue.leave(1))
  expect(await run(queue.whyDropped(1))).toBe("failed_checks")
})
