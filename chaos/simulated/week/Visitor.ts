import { Effect } from "effect"
import { typeGoal } from "../../../src/hosts/commands.ts"
import { rpcHandlers as rpc } from "../../../src/hosts/rpcHandlers.ts"
import { PROJECT, treeOf } from "../Files.ts"
import { Session } from "../Session.ts"
import type { World } from "../World.ts"

export const STEPS = 200
export const TRIES = 12
export const QUESTION = "Which way?"

/** The person, who looks in a few times a day and uses only what a client can. */
export class Visitor {
  readonly wishes: ReadonlyArray<string>
  /** What they told a step, which its worker has to hear exactly once. */
  readonly answers: Array<string> = []
  landings = 0
  isContent = false
  private readonly world: World
  private readonly session = new Session("ses_person", PROJECT)
  private lastCodes: ReadonlyArray<string> = []

  constructor(world: World) {
    this.world = world
    this.wishes = Array.from({ length: STEPS }, () => world.newName("wish"))
    world.files.plan.push(...this.wishes)
    world.sessions.set(this.session.id, this.session)
  }

  handOver() {
    return Effect.forEach(
      [
        "--plan PLAN.md --check check",
        `Be quick --minimize measure --tries ${TRIES} --check check`,
      ],
      (text) => typeGoal(this.session.id, text, []),
    )
  }

  visit(isEvening: boolean) {
    this.workInCheckout()
    return Effect.andThen(
      Effect.gen(() => this.answerAll()),
      Effect.gen(() => this.land(isEvening)),
    )
  }

  private workInCheckout(): void {
    const { files, jobJudge } = this.world
    const [name, draft] = [this.world.newName("mine"), this.world.newName("draft")]
    const tree = treeOf([...files.namesAt(files.main), name])
    files.main = files.store({ tree, parents: [files.main] })
    files.write(PROJECT, name)
    files.uncommitted.add(draft)
    jobJudge.drafts.add(draft)
  }

  private *answerAll() {
    const { judge } = this.world
    const answerAgain = (code: string) =>
      Effect.map(rpc.answer({ code, text: "Never mind." }), ({ accepted }) => {
        if (accepted) judge.fail("delivered twice", `${code} takes a second answer.`)
      })
    const questions = yield* rpc.listQuestions({})
    const codes = questions.map(({ code }) => code)
    for (const code of this.lastCodes) if (!codes.includes(code)) yield* answerAgain(code)
    this.lastCodes = codes
    for (const { code, kind, text } of questions) {
      // The bot's is answered on its issue.
      if (kind === "question") continue
      if (!text.includes(QUESTION)) judge.fail("defect", `The work needs a person: ${text}`)
      const answer = this.world.newName("answer")
      const { accepted } = yield* rpc.answer({ code, text: answer })
      if (!accepted) judge.fail("reply lost", `${code} takes no answer.`)
      this.answers.push(answer)
      yield* answerAgain(code)
    }
  }

  private *land(isEvening: boolean) {
    const jobs = yield* rpc.listJobs({})
    this.isContent = jobs.every(({ status }) => status === "landed")
    for (const { id, kind, status } of jobs) {
      if (status !== "complete" && !(isEvening && kind === "plan" && status === "active")) continue
      yield* rpc.steerJob({ id, action: "land" })
      this.landings++
    }
  }
}
