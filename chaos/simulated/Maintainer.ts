import { markerOf } from "../../src/domain/bot/posts.ts"
import * as Words from "../../src/domain/bot/words.ts"
import { SECOND } from "../../src/domain/time.ts"
import { wishesIn } from "./Files.ts"
import { BOT, ISSUE, MAINTAINER } from "./Forge.ts"
import type { Actor, Deed, Timed } from "./stories.ts"
import type { World } from "./World.ts"

/** Long enough for anything that wrongly goes on after a stop to show itself. */
const PATIENCE = 6 * SECOND

const ANSWERS_TO_STOP = [Words.STOPPED, Words.NOTHING_TO_STOP]
const NOT_COUNTED = [
  Words.APPROVED_TOO_EARLY,
  Words.APPROVED_ANOTHER_HEAD,
  Words.HOW_TO_MERGE,
  Words.APPROVED_WHILE_STOPPED,
  Words.STOPPED,
]

/**
 * The author of the issue, who sees only GitHub. They answer what the bot asks, and approve a pull
 * request once it fulfils all that they have wished for. So whatever the bot drops, it never merges.
 */
export class Maintainer implements Actor {
  private readonly world: World
  private readonly deeds: Array<Timed>
  private readonly wishes: Array<string> = []
  private commentsRead = 0
  private lastDeedAt = 0
  private owed: { readonly text: () => string; readonly at: number } | undefined
  private awaitsStop = false
  private mayApprove = false

  constructor(world: World) {
    this.world = world
    this.deeds = [...world.schedule.story.deeds]
  }

  look(): void {
    const { forge, timeline } = this.world
    for (const { author, body } of forge.comments.slice(this.commentsRead)) {
      if (author.login === BOT) this.read(body.raw)
    }
    this.commentsRead = forge.comments.length
    if (this.awaitsStop) return

    const [next] = this.deeds
    if (this.owed !== undefined) {
      if (timeline.elapsed < this.owed.at) return
      this.say(ISSUE, this.owed.text())
      this.owed = undefined
    } else if (next === undefined) this.approveIfDone()
    else if (timeline.elapsed >= this.lastDeedAt + next.after && this.carryOut(next.deed)) {
      this.deeds.shift()
      this.lastDeedAt = timeline.elapsed
    }
  }

  isContent(): boolean {
    const [task] = this.world.tasks()
    return this.world.forge.pulls.some(({ isMerged }) => isMerged) && task?.phase === "closed"
  }

  complain(): void {
    const { judge } = this.world
    const [task] = this.world.tasks()
    const unread = this.wishes.find((wish) => !judge.wishesRead.has(wish))
    if (task === undefined) judge.fail("task lost", "The issue never became a task.")
    else if (task.phase === "idle" && unread !== undefined) {
      judge.fail("reply lost", `No worker was told of ${unread}.`)
    } else judge.fail("silent wait", `The task stays ${task.phase}, and asks for nothing.`)
  }

  private read(post: string): void {
    const kind = markerOf(post)?.kind
    const { elapsed } = this.world.timeline
    if (ANSWERS_TO_STOP.some((words) => post.includes(words))) this.awaitsStop = false
    if (kind === "question") this.owed = { text: () => this.wish(), at: elapsed + SECOND }
    if (kind === "blocked") this.owed = { text: () => "/retry", at: elapsed + PATIENCE }
    if (kind === "result" || NOT_COUNTED.some((words) => post.includes(words)))
      this.mayApprove = true
  }

  /** Tells whether the time was right for it. */
  private carryOut(deed: Deed): boolean {
    const { forge } = this.world
    if (deed === "start") forge.openIssue(`@opencodebot ${this.wish()}`)
    else if (deed === "feedback") {
      if (this.fulfillingPull() === undefined) return false
      this.say(forge.pulls[0]!.number, this.wish())
    } else if (deed === "stop") {
      // A command on an issue that the bot has not taken up yet is not for the bot.
      if (!forge.comments.some(({ author }) => author.login === BOT)) return false
      this.say(ISSUE, "/stop")
      this.awaitsStop = true
    } else this.say(ISSUE, this.wish())
    return true
  }

  private approveIfDone(): void {
    const pull = this.fulfillingPull()
    if (pull?.state !== "open" || !this.mayApprove) return
    this.mayApprove = false
    this.world.judge.headApproved(pull.head)
    this.say(pull.number, "/merge")
  }

  private fulfillingPull() {
    const { forge, files } = this.world
    const pull = forge.pulls[0] && forge.view(forge.pulls[0])
    const fulfilled = pull ? wishesIn(files.treeAt(pull.head)) : []
    return this.wishes.every((wish) => fulfilled.includes(wish)) ? pull : undefined
  }

  private wish(): string {
    this.wishes.push(this.world.newName("wish"))
    return this.wishes.at(-1)!
  }

  private say(thread: number, text: string): void {
    this.world.judge.release()
    this.world.forge.comment(MAINTAINER, thread, text)
  }
}
