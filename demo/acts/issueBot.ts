import assert from "node:assert/strict"
import { askFirst, type BotProject, BotStage, proceed } from "../../test/support/botStage.ts"
import { claim, reject, type Responder, say, steps, write } from "../../test/support/model.ts"
import { sectionOf } from "../evidence.ts"
import { narrate, speak } from "../print.ts"

const REQUEST = "@opencodebot slugs keep their spaces. Propose a fix."
const ANSWER = "Hyphens, please."

const files = {
  "slug.mjs": "export const slug = (title) => title.toLowerCase()\n",
  "slug.test.mjs": `import assert from "node:assert"
import { slug } from "./slug.mjs"

assert.doesNotMatch(slug("Hello  World"), /\\s/)
`,
}

const triage: Responder = ({ text }) =>
  text.includes(ANSWER)
    ? proceed("I will join the words with hyphens.")
    : askFirst("I can join the words with hyphens or with underscores. Which do you want?")

const worker = steps(
  write("slug.mjs", 'export const slug = (title) => title.toLowerCase().replace(/\\s+/g, "-")\n'),
  claim("Each run of spaces in a slug is now one hyphen."),
  say("Done."),
)

const reviewer: Responder = (request) =>
  /^\+.*"-"/m.test(sectionOf(request, "diff"))
    ? say("verdict: approved\nreason: the diff joins words with hyphens, as was asked")
    : reject("the diff adds no hyphen", "join the words with hyphens")

/** As GitHub shows it, without the markers. */
const shown = (body: string) => body.replace(/<!--.*?-->/g, "")

const worktreesOf = ({ clone }: BotProject) =>
  clone.git("worktree", "list").trim().split("\n").length - 1

export async function issueBot() {
  narrate("GitHub is a stand-in on this machine, over a real git repository.\n")
  await using bots = await new BotStage().start()
  const project = await bots.project({
    repository: { files },
    config: { check: ["node", "slug.test.mjs"] },
    triage,
    worker,
    reviewer,
    title: () => say('{"title": "Join the words of a slug with hyphens"}'),
  })

  speak("you", REQUEST)
  const issue = await project.mention(REQUEST)
  await project.reaches(issue, "asking")
  speak("steward", shown(project.posts(issue)[0]))
  assert.deepEqual([worktreesOf(project), project.requests("worker")], [0, []])
  narrate("\nThere is no worktree and no coding session until you answer.\n")

  speak("you", ANSWER)
  await project.reply(issue, ANSWER)
  const { branch } = await project.reaches(issue, "idle")
  speak("steward", shown(project.posts(issue)[1]))
  assert.deepEqual(project.kinds(issue), ["question", "ack", "result"])

  const [pull] = project.hosted.pulls()
  narrate(`\nPull request #${pull.number}, from ${branch} into ${pull.base}:\n`)
  speak("steward", `${pull.title}\n${shown(pull.body)}`)
  speak("result", project.hosted.bare.git("diff", "--unified=0", pull.base, branch))
  assert.match(pull.body, /slug\.test\.mjs.*exit 0[^]*approved[^]*Closes #1/)
}
