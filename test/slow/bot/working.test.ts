import { execFileSync } from "node:child_process"
import { readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { delivers, runs } from "../../support/botStage.ts"
import { CHECKOUT } from "../../support/host.ts"
import { call, claim, say, shell, steps, write } from "../../support/model.ts"
import { useBotStage } from "../../support/useBotStage.ts"

const ask = (action: string, resource: string, effect = "ask") => ({ action, resource, effect })
const bots = useBotStage({
  config: {
    permissions: [ask("shell", "touch *"), ask("shell", "rm *", "deny"), ask("edit", "*.md")],
  },
})
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
)
const permissionID = (post: string | undefined) => /\/allow (\w+)/.exec(post ?? "")![1]!

it("keeps secrets from shells, setup and checks, and denies pushing and gh", async () => {
  const { home, env } = bots.stage.host
  writeFileSync(join(home, ".gitconfig"), '[credential]\nhelper = "!echo password=stored; :"\n')
  const dump = (name: string) =>
    `{ env; echo url=https://example.test | git credential fill; } > ${home}/${name}.env 2>&1; true`
  const project = await bots.project({
    config: { setup: ["sh", "-c", dump("setup")], check: ["sh", "-c", dump("check")] },
    worker: runs([
      shell(dump("shell")),
      shell("git -C . push origin HEAD:main"),
      shell("true && gh --version"),
      ...delivers("a.txt", "a\n", `The token is ${env.GITHUB_TOKEN}`),
    ]),
  })
  const start = project.hosted.head()
  const { issue, pull } = await project.published()

  for (const name of ["setup", "shell", "check"]) {
    const seen = readFileSync(join(home, `${name}.env`), "utf8")
    expect(seen).toContain("GH_CONFIG_DIR=")
    for (const secret of [env.GITHUB_TOKEN!, env.OPENCODE_PASSWORD!, "password=stored"]) {
      expect(seen).not.toContain(secret)
    }
  }
  expect(project.requests("worker")[2]!.last).toMatch(/denied/i)
  expect(project.requests("worker")[3]!.last).toMatch(/denied/i)
  expect(project.hosted.head()).toBe(start)
  const written = [
    ...project.posts(issue),
    project.hosted.pull(pull).body,
    bots.stage.log(),
    project.clone.read(".git/config"),
  ]
  expect(written.join("\n")).not.toContain(env.GITHUB_TOKEN)
})

it("turns a permission request into a question, and applies the stored decision", async () => {
  const project = await bots.project({
    worker: runs([
      shell("rm README.md"),
      shell("touch one"),
      shell("touch one"),
      call("subagent", { agent: "general", description: "again", prompt: "again" }),
      write("opencode.json", "{}"),
      write("opencode.json", "{}"),
      claim(),
    ]),
    subagent: steps(shell("touch one"), say("Touched.")),
  })
  const issue = await project.mention()
  await project.reaches(issue, "asking")
  const first = permissionID(project.posts(issue).at(-1))
  await project.reply(issue, `/allow ${first}`, "stranger")
  await project.reply(issue, `> /allow ${first}`)
  expect(await project.tasks()).toMatchObject([{ phase: "asking" }])

  await project.reply(issue, `/allow ${first}`)
  await expect.poll(() => project.posts(issue).at(-1)).toContain("opencode.json")
  await project.reaches(issue, "asking")
  const second = permissionID(project.posts(issue).at(-1))
  await project.reply(issue, `/deny ${second}\n\n> Reply with\n> /allow ${second}`)

  const { branch } = await project.reaches(issue, "idle", 1)
  expect(project.kinds(issue)).toEqual(["ack", "permission", "permission", "result"])
  expect(project.hosted.bare.git("ls-tree", "--name-only", branch).trim().split("\n")).toEqual([
    "README.md",
    "one",
  ])
  expect(project.requests("subagent")[1]!.last).not.toMatch(/denied/i)
})

it("allows repository files when told to, and still asks about the shell", async () => {
  const project = await bots.project({
    config: { autoApproveRepositoryFiles: true },
    worker: runs([write("NOTES.md", "x"), shell("touch two")]),
  })
  const issue = await project.mention()
  expect((await project.reaches(issue, "asking")).question).toContain("touch two")
  expect(readFileSync(join(project.worktree(issue), "NOTES.md"), "utf8")).toBe("x")
})

it("redirects the question tool and a subagent's question, and queues other comments", async () => {
  const options = [{ label: "Red", description: "warm" }]
  const question = call("question", {
    questions: [{ question: "Which colour?", header: "Colour", options }],
  })
  const project = await bots.project({
    worker: runs(
      [
        question,
        call("subagent", { agent: "general", description: "size", prompt: "size" }),
        ...delivers("a.txt"),
      ],
      [claim("Noted.")],
    ),
    subagent: steps(call("ask_issue", { question: "Which size?" })),
  })
  const issue = await project.mention()
  expect((await project.reaches(issue, "asking")).question).toMatch(/Which colour\?[^]*Red: warm/)
  project.hosted.comment(issue, "Red")
  await project.reply(issue, "And a separate thought")
  await expect.poll(() => project.posts(issue).at(-1)).toContain("Which size?")
  await project.reaches(issue, "asking")
  await project.reply(issue, "Large")

  await project.reaches(issue, "idle", 2)
  const worker = project.requests("worker")
  expect(worker[1]!.text).not.toContain("separate thought")
  expect(worker[2]!.last).toContain("Large")
  expect(worker.at(-1)!.system).toContain("separate thought")
  expect(project.requests("subagent")[0]!.system).toContain("## subagents")

  const own = await bots.stage.session({ repository: project.clone, worker: steps(question) })
  await own.prompt("Ask me")
  await expect.poll(() => own.api("GET", "/form")).toHaveLength(1)
  expect(own.requests()[0]!.tools).not.toContain("ask_issue")
})

it("shows media to a session with no tools on the media model, and refuses other sources", async () => {
  const look = (source: string) =>
    call("inspect_media", { sources: [source], question: "What is it?" })
  const project = await bots.project({
    repository: { files: { "README.md": "x" } },
    config: {
      mediaModel: { model: "fake/other", capabilities: ["text", "vision"] },
      setup: [
        "sh",
        "-c",
        `echo ${PNG.toString("base64")} | base64 -d > shot.png; ln -s ../opencode.json link`,
      ],
    },
    worker: runs([
      look("shot.png"),
      look("../opencode.json"),
      look("link"),
      look("https://unlisted.invalid/a.png"),
      claim(),
    ]),
    viewer: () => say("A red dot."),
  })
  const issue = await project.mention()
  expect((await project.reaches(issue, "idle")).sessions).toHaveLength(2)
  expect(project.requests("viewer")).toMatchObject([{ model: "other", tools: [] }])
  expect(project.requests("viewer")[0]!.raw).toContain("data:image/png")
  const results = project.requests("worker").map(({ last }) => last)
  expect(results.slice(1, 5)).toEqual([
    "A red dot.",
    expect.stringContaining("not a file inside the worktree"),
    expect.stringContaining("not a file inside the worktree"),
    expect.stringContaining("not an address from the issue"),
  ])
  expect(new Set(project.requests("worker").map(({ model }) => model))).toEqual(new Set(["main"]))

  project.configure()
  project.script.worker = runs([look("shot.png")])
  await project.reply(issue, "Look again")
  expect((await project.reaches(issue, "asking")).question).toContain("mediaModel")
})

it("has its prompt and the project's in every request, and stops when that file is gone", async () => {
  const project = await bots.project({
    config: { systemPromptFile: "house.md" },
    prepare: ({ clone }) => clone.write({ "house.md": "Use tabs." }),
    compaction: () => say("## Objective\n- something"),
  })
  project.script.worker = runs([
    { ...shell("echo 1"), usage: { input: 199_000 } },
    () => (project.clone.write({ "house.md": "Use spaces." }), shell("echo 2")),
    () => (rmSync(project.clone.path("house.md")), shell("echo 3")),
    ...delivers("a.txt"),
  ])
  const issue = await project.mention()
  expect((await project.reaches(issue, "blocked")).problem).toContain("house.md")
  const prompt = readFileSync(join(CHECKOUT, "prompts/bot.md"), "utf8").trim()
  expect(project.requests("compaction")).toHaveLength(1)
  expect(project.requests("triage")[0]!.text).toContain("Use tabs.")
  expect(project.requests("worker").map(({ system }) => system)).toEqual(
    ["tabs", "tabs", "spaces"].map((word) => expect.stringContaining(`${prompt}\n\nUse ${word}.`)),
  )

  project.clone.write({ "house.md": "Back." })
  await project.reply(issue, "/retry")
  expect((await project.reaches(issue, "idle")).sessions).toHaveLength(1)
})

it("says so when its goal pauses, goes on at a reply, and survives a deleted worktree", async () => {
  const project = await bots.project({
    config: { check: ["test", "-f", "a.txt"] },
    worker: runs(
      [say("Hm."), say("Hm."), say("Hm."), call("ask_issue", { question: "Sure?" })],
      delivers("a.txt"),
    ),
  })
  const issue = await project.mention()
  expect((await project.reaches(issue, "asking")).question).toContain("no-progress")
  await project.reply(issue, "Just write a.txt")
  expect((await project.request(4)).last).toContain("Just write a.txt")
  await expect.poll(() => project.posts(issue).at(-1)).toContain("Sure?")
  await project.reaches(issue, "asking")

  execFileSync("rm", ["-rf", project.worktree(issue)])
  await project.reply(issue, "Quite sure")
  await project.reaches(issue, "idle", 1)
  expect(project.requests("worker").at(-1)!.system).toContain("Quite sure")
})
