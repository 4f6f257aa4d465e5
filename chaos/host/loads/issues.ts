import assert from "node:assert/strict"
import { askFirst, proceed } from "../../../test/support/botStage.ts"
import { insistsOn, type MakeLoad } from "./Load.ts"

const ANSWER = "The blue one, please."
const AT_ONCE = 2

/** Issues that go through a question, an answer and a pull request. */
export const issues: MakeLoad = async (bot) => {
  const project = await bot.project({
    config: { everySeconds: 5, check: ["test", "-f", "done.txt"] },
    triage: ({ text }) => (text.includes(ANSWER) ? proceed() : askFirst("Which one?")),
    worker: insistsOn("done.txt"),
  })
  const { hosted } = project
  const opened: number[] = []
  const answered = new Set<number>()
  const unfinished = () => opened.filter((issue) => !project.kinds(issue).includes("result"))

  function answerQuestions() {
    for (const issue of unfinished()) {
      if (answered.has(issue) || project.posts(issue).length === 0) continue
      hosted.comment(issue, ANSWER)
      answered.add(issue)
    }
  }

  return {
    directories: [project.clone.directory],
    async feed() {
      answerQuestions()
      if (unfinished().length < AT_ONCE) opened.push(hosted.openIssue("@opencodebot go"))
      await project.scan()
    },
    async hasSettled() {
      answerQuestions()
      const tasks = await project.tasks()
      const blocked = tasks.find(({ phase }) => phase === "blocked")
      assert.equal(blocked, undefined)
      return unfinished().length === 0 && tasks.every(({ phase }) => phase === "idle")
    },
    async check() {
      assert.equal(hosted.pulls().length, opened.length)
      assert.equal(hosted.branches().length, opened.length + 1)
      for (const { issue, branch, sessions, sessionID } of await project.tasks()) {
        assert.deepEqual(project.kinds(issue), ["question", "ack", "result"], `#${issue}`)
        assert.equal(sessions.length, 1, `#${issue}`)
        assert.match(hosted.read(branch, "done.txt") ?? "", /done/)
        const reviews = project.requests("reviewer").filter((it) => it.parentID === sessionID)
        assert.ok(reviews.length > 0, `#${issue} was published with no review`)
      }
      return {
        amount: opened.length,
        what: "issues that each got one question, one session and one reviewed pull request",
      }
    },
  }
}
