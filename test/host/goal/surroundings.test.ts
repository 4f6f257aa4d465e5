import { pathToFileURL } from "node:url"
import { describe, expect, it } from "vitest"
import { chat, delivered, inAnHour, makeDue, setAlarm, wakesIn } from "../../support/alarms.ts"
import { claim, hang, held, say, shell, steps } from "../../support/model.ts"
import type { Session } from "../../support/session.ts"
import { useStage } from "../../support/useStage.ts"
import { QUICK, sleep, toolResults } from "../../support/scripts.ts"

const stage = useStage({ config: QUICK })

/** What the TUI does as it attaches to a background service. */
const bringEnvironment = (session: Session, variables: object) =>
  session.api("PUT", "/environment", { variables: { PATH: process.env.PATH, ...variables } })

/** What `/undo` does. */
async function stageUndo(session: Session) {
  const messages: { id: string; type: string }[] = await session.api("GET", "/context")
  const messageID = messages.findLast(({ type }) => type === "user")?.id
  await session.api("POST", "/revert/stage", { messageID, files: false })
}

describe.concurrent("the worker's shell and environment", () => {
  const inBashWith = (value: string) => `[[ $VENV == ${value} && -z $OPENCODE_PASSWORD ]]`

  it.for(["one", "two"])("are those of its own checks (%s)", async (value) => {
    const session = await stage.chat({ worker: steps(shell("echo in-$VENV"), claim()) })
    await bringEnvironment(session, { VENV: value, OPENCODE_PASSWORD: "secret" })
    await session.pursue(`the aim --max-turns 1 --check '${inBashWith(value)}'`, "complete")
    expect(toolResults(session)[0]).toContain(`in-${value}`)
  })

  it("are those of an until command", async () => {
    const alarm = setAlarm({ until: inBashWith("three"), duration_seconds: 5 })
    const session = await stage.chat({ worker: steps(shell("true"), alarm) })
    await bringEnvironment(session, { VENV: "three" })
    await session.prompt("Go.")
    expect((await session.request(4)).last).toContain("The command succeeded")
  })
})

describe.concurrent("a staged undo", () => {
  it("is made final by /goal resume", async () => {
    const session = await stage.chat({ worker: steps(hang, say("Hi."), claim()) })
    await session.goal("the aim")
    await session.request(1)
    await session.interrupt()
    await session.settles("paused", "interrupted")
    await chat(session, "A slip of the tongue")
    await stageUndo(session)
    await session.goal("resume")
    await session.settles("complete")
    expect(session.requests()[2]?.text).not.toContain("A slip")
  })

  it("keeps a wake back until it is redone", async () => {
    const session = await stage.chat({ worker: steps(inAnHour()) })
    await chat(session)
    await stageUndo(session)
    makeDue(stage, session)
    await session.line("an undo is staged")
    expect(session.requests()).toHaveLength(2)
    await session.api("DELETE", "/revert")
    await delivered(stage, session)
    expect(session.requests().map((request) => wakesIn(request).length)).toEqual([0, 0, 1])
  })

  it("pauses a goal that wakes, which gets its alarm after a resume", async () => {
    const session = await stage.chat({ worker: steps(sleep) })
    await session.pursue("the aim", "waiting", "alarm")
    await stageUndo(session)
    makeDue(stage, session)
    expect((await session.settles("paused", "user")).detail).toContain("undo")
    expect(session.requests()).toHaveLength(2)
    session.script.worker = steps(sleep)
    await session.goal("resume")
    await delivered(stage, session)
    expect(wakesIn(session.requests().at(-1))).toHaveLength(1)
  })
})

describe.concurrent("a file attached to a later message", () => {
  it("reaches the reviewer as it was", async () => {
    const stop = held(say("On."))
    const session = await stage.session({
      files: { "spec.txt": "the-later-spec" },
      worker: steps(stop, shell("git rm -q spec.txt"), claim()),
    })
    await session.goal("the aim")
    await session.request(1)
    const files = [{ uri: pathToFileURL(session.repository.path("spec.txt")).href }]
    await session.api("POST", "/prompt", { text: "Follow this", files })
    stop.release()
    await session.settles("complete")
    expect(session.requests("reviewer")[0]?.text).toMatch(/(?<!\n-)the-later-spec/)
  })
})
