import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, describe, expect, test } from "vitest"
import { askFirst, type BotProject, BotStage, delivers, proceed } from "../../support/botStage.ts"
import { call, claim, hang, held, reject, say, steps, write } from "../../support/model.ts"
import { pack, startRegistry } from "../../support/package.ts"
import type { Session } from "../../support/session.ts"
import { hasTmux, Terminal } from "../../support/terminal.ts"

const PACKAGE = "@packed/opencode-steward"
const INSTALL_TIMEOUT = 5 * 60_000

const tabsOf = (screen: string): string => screen.slice(0, screen.indexOf("\n"))

// One story in one terminal, since starting the TUI is what takes the time.
describe.runIf(hasTmux)("the TUI, with the plugin installed as a package", () => {
  const bots = new BotStage()
  const { stage } = bots
  let registry: Disposable
  let project: BotProject
  let session: Session
  let terminal: Terminal

  const openTerminal = () =>
    new Terminal(stage.host).open(project.clone.directory, "-s", session.id)

  const tabs = (what: string, holds: (bar: string) => boolean) =>
    terminal.settles(what, (screen) => holds(tabsOf(screen)))

  async function mention(title: string) {
    const issue = project.hosted.openIssue("@opencodebot please", { title })
    await project.scan()
    return issue
  }

  /** Runs `/bot`, and picks an entry from each menu in turn. */
  async function pick(...entries: string[]) {
    await terminal.submit("/bot ")
    await terminal.shows(/Bot \w+ +esc/)
    for (const entry of entries) await terminal.choose(entry)
  }

  beforeAll(async () => {
    await bots.start({ config: { plugins: [] } })
    const { host } = stage
    // Through a registry, since the host loads a `file:` tarball by laxer rules than a real install.
    const served = await startRegistry(PACKAGE, await pack(host.home))
    registry = served
    writeFileSync(join(host.home, ".npmrc"), `@packed:registry=${served.url}\n`)
    await host.stop()
    await host.cli("plugin", "add", PACKAGE)
    const options = { reviewer: { model: "fake/reviewer" } }
    host.configure({ config: { snapshots: false, plugins: [{ package: PACKAGE, options }] } })
    await host.start()
    project = await bots.project({ config: { autoMerge: { enabled: false } } })
    session = await stage.session({ repository: project.clone, create: { title: "Mine" } })
    terminal = await openTerminal()
  }, INSTALL_TIMEOUT)

  afterAll(async () => {
    await terminal?.close()
    registry?.[Symbol.dispose]()
    await bots.dispose()
  })

  test("it shows nothing while nothing goes on", async () => {
    await terminal.shows("ctrl+p")
    await terminal.type("/bot")
    await terminal.shows("Open, retry or stop a task")
    await terminal.press("C-u")

    expect(await terminal.hides("/bot")).not.toMatch(/goal|alarm|bot/i)
  })

  test("it shows a goal's budgets, checks, verdict and alarm, and no escape", async () => {
    const note = "Look at \u001b[7mthe deploy\u001b]0;taken\u0007"
    session.script.reviewer = () => reject("Half of it", "the \u001b[2Jother half")
    session.script.worker = steps(
      write("a.txt", "a"),
      claim(),
      call("set_alarm", { duration_seconds: 3000, note }),
      say("Asleep."),
    )
    await session.pursue('Do both halves --check "test -f a.txt" --max-turns 2', "waiting")

    const screen = await terminal.shows(/goal wakes in 4\dm \d+s/)
    expect(screen).toContain("turns  ██████░░░░░░ 1/2")
    expect(screen).toContain("✓ test -f a.txt")
    expect(screen).toContain("Verdict rejected")
    expect(screen).toContain("• the \uFFFD[2Jother half")
    expect(screen).toContain("Look at \uFFFD[7mthe deploy\uFFFD]0;taken\uFFFD")
    await terminal.hides(/Alarm in 4\dm \d+s/.exec(screen)![0])

    await terminal.resize(80, 24)
    await terminal.hides("Verdict")
    await terminal.shows(/goal wakes in 4\dm/)
    await session.goal("pause")
    await terminal.shows("Goal paused (user): Do both halves")
    await terminal.shows("goal paused (user)")
    await terminal.resize(160, 45)
    await session.goal("clear")
    await terminal.shows("Context")
    expect(await terminal.hides("turns  █")).not.toContain("Verdict")
  })

  test("a task's question is announced, and /bot reads it and pauses the scans", async () => {
    project.script.triage = steps(askFirst("CSV or JSON?"))
    const issue = await mention("Export")
    await terminal.shows(`#${issue} asks: Export`)
    await terminal.shows("/bot: 1 needs you")

    await pick("Export", "Read the question")
    await terminal.shows("or on the issue")
    await terminal.press("Enter")
    await terminal.hides("or on the issue")
    await pick("Pause scans")
    await terminal.shows("Bot paused")
    await terminal.submit("/bot resume")
    await terminal.shows("Bot running")

    project.hosted.closeIssue(issue)
    await terminal.submit("/bot scan")
    expect(await terminal.hides("Bot running")).not.toContain("needs you")
  })

  test("a round gets a tab, is stopped and retried, and its tabs close with the pull request", async () => {
    project.script.triage = () => proceed()
    project.script.worker = hang
    const issue = await mention("Fix")
    const count = (bar: string) => bar.split(`#${issue} Fix`).length - 1
    await terminal.shows("The bot started round 1")
    expect(await tabs("its tab", (bar) => count(bar) === 1)).toContain("Mine")

    await pick("Fix", "Stop this round")
    await terminal.shows(`#${issue} blocked Fix`)
    project.script.worker = steps(...delivers("b.txt"))
    await pick("Fix", "Retry")
    const { pullRequest, sessionID } = await project.reaches(issue, "idle")
    await tabs("a tab for each run", (bar) => count(bar) === 2)

    const reply = held(say("It writes b.txt."))
    const asked = project.requests("worker").length + 1
    await stage.host.api("POST", `/api/experimental/session/${sessionID}/wait`)
    project.script.worker = reply
    await stage.host.api("POST", `/api/session/${sessionID}/prompt`, { text: "What is it?" })
    await project.request(asked)
    project.hosted.mergePull(pullRequest!)
    await project.scan()
    await tabs("the idle tab to close", (bar) => count(bar) === 1)
    await project.reaches(issue, "closed")
    expect(count(tabsOf(await terminal.screen()))).toBe(1)
    reply.release()
    expect(tabsOf(await tabs("the busy tab to close", (bar) => count(bar) === 0))).toContain("Mine")

    await pick("Fix", "Open its session")
    await terminal.shows("It writes b.txt.")
    project.script.worker = steps(...delivers("c.txt"))
    const next = await mention("Next")
    await terminal.shows(`#${next} PR #`)
    expect(count(tabsOf(await terminal.screen()))).toBe(1)
  })

  test("a pull request that was closed while the TUI was away loses its tab at the start", async () => {
    await tabs("its tab", (bar) => bar.includes("Next"))
    await terminal.close()
    const task = (await project.tasks()).at(-1)!
    project.hosted.closePull(task.pullRequest!)
    await project.scan()
    expect(terminal.storedTabs()).toContain(task.sessionID)

    terminal = await openTerminal()
    await tabs("only my tab", (bar) => bar.includes("Mine") && !bar.includes("Next"))
    expect(terminal.storedTabs()).not.toContain(task.sessionID)
  })
})
