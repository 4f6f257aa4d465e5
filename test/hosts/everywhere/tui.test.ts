import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { askFirst, type BotProject, proceed } from "../../support/botStage.ts"
import { CHECKOUT } from "../../support/host.ts"
import { byStep, writes } from "../../support/jobs.ts"
import { claim, hang, say, steps } from "../../support/model.ts"
import type { Session } from "../../support/session.ts"
import { hasTmux, Terminal } from "../../support/terminal.ts"
import { useBotStage } from "../../support/useBotStage.ts"
import { until } from "../../support/wait.ts"
import { onRelease, release } from "../release.ts"

// One terminal, since starting the TUI is what takes the time.
describe.runIf(hasTmux)("the TUI", () => {
  const bots = useBotStage({ ...onRelease, plugin: CHECKOUT })
  const { stage } = bots
  let project: BotProject
  let issue: number
  let session: Session
  let terminal: Terminal

  beforeAll(async () => {
    if (release === "1.19") {
      const file = join(stage.host.home, "config/opencode/tui.json")
      writeFileSync(file, JSON.stringify({ plugin: [CHECKOUT] }))
    }
    project = await bots.project({
      triage: steps(askFirst("CSV or JSON?"), proceed()),
      worker: steps(say("Looking at the exporter."), hang),
    })
    issue = project.hosted.openIssue("@opencodebot please", { title: "Export" })
    await project.scan()
    session = await stage.session({ repository: project.clone, worker: steps(hang, claim()) })
    terminal = await new Terminal(stage.host).open(project.clone.directory, "-s", session.id)
    // A TUI that is still starting drops what is sent.
    await terminal.shows("/bot: 1 needs you")
    await terminal.shows("main fake")
  })
  afterAll(() => terminal?.close())

  it("takes /goal as typed, shows its state, pauses at Esc, and announces the end", async () => {
    await terminal.submit("/goal Say nothing")
    await session.request(1)
    await terminal.shows("goal active 1/")
    await terminal.shows(/esc interrupt/)
    await terminal.press("Escape")
    await terminal.shows(/again to interrupt/)
    await terminal.press("Escape")
    await session.settles("paused", "interrupted")
    await terminal.shows("goal paused (interrupted)")
    await terminal.shows(/tokens [█░]/)

    await terminal.submit("/goal resume")
    await terminal.shows("Goal complete: Say nothing")
    await terminal.shows("Verdict approved")
    expect((await session.settles("complete")).usage.turns).toBe(2)
  })

  it("answers a pause from its list", async () => {
    session.script.worker = steps(hang, claim())
    await session.goal("Say less")
    await session.request(4)
    await session.goal("pause")
    await terminal.shows("goal paused (user)")
    await terminal.openMenu("Answer", "Answer a question", /Waiting for you +esc/)
    await terminal.choose("paused")
    await terminal.shows("Options: resume")
    await terminal.type("Whisper")
    await terminal.shows("Whisper")
    await terminal.press("Enter")
    await terminal.shows("Answered: Say less")
    await session.settles("complete")
    expect(session.requests()[4]?.last).toContain("Whisper")
  })

  it("reads a task's question, stops its round, and opens its session", async () => {
    async function pick(...entries: string[]) {
      await terminal.openBotMenu()
      for (const entry of entries) await terminal.choose(entry)
    }
    await pick("Export", "Read the question")
    await terminal.shows("CSV or JSON?")
    await terminal.shows("or on the issue")
    await terminal.press("Enter")
    await terminal.hides("or on the issue")

    await project.reply(issue, "CSV")
    await terminal.shows("The bot started round 1")
    await project.request(2)
    await pick("Export", "Stop this round")
    expect((await project.reaches(issue, "blocked")).sessions).toHaveLength(1)
    await pick("Export", "Open its session")
    await terminal.shows("Looking at the exporter.")
  })

  it("shows a plan's progress, opens its session, and pauses it from the palette", async () => {
    project.clone.git("config", "user.name", "Pat Person")
    project.clone.git("config", "user.email", "pat@example.test")
    project.clone.write({ "PLAN.md": "- [ ] Write a.txt\n- [ ] Think\n" })
    stage.fallback = {
      worker: byStep({ "a.txt": writes("a.txt"), Think: [say("Thinking it over."), hang] }),
    }
    await session.goal("--plan PLAN.md")
    await terminal.shows("1 of 2 steps done, now: Think")
    await terminal.shows("/jobs: 1 under way")
    // A step is shown a moment before it has a session.
    await until("its session", async () => {
      const [job] = await stage.host.rpc(project.clone.directory, "listJobs")
      return job.steps[1].sessionID
    })
    async function pick(entry: string) {
      await terminal.openMenu("Jobs", "Open a job's session", /Jobs +esc/)
      await terminal.choose("Carry")
      await terminal.choose(entry)
    }
    await pick("Open its session")
    await terminal.shows("Thinking it over.")
    await pick("Pause")
    await terminal.shows("/jobs: 1 needs you")
    await terminal.shows(/Job \w+ paused \(user\)/)
  })
})
