import type { JobView } from "../src/rpc.ts"
import { Session } from "../test/support/session.ts"
import type { Stage } from "../test/support/stage.ts"
import { until } from "../test/support/wait.ts"
import { narrate, speak } from "./print.ts"
import { follow } from "./transcript.ts"

const PATIENCE = 120_000

/** The session of a person who starts one job. Their git has a name, which the job commits under. */
export async function jobOwner(stage: Stage, files: Record<string, string>) {
  const session = await stage.session({ files })
  const { repository } = session
  repository.git("config", "user.name", "You")
  repository.git("config", "user.email", "you@example.test")
  const printNews = follow(session)

  const read = async (): Promise<JobView> =>
    (await stage.host.rpc(repository.directory, "listJobs", {}))[0]

  /** Types a command, and prints the session up to the line that holds `answer`. */
  async function type(name: string, text: string, answer: string) {
    speak("you", `/${name} ${text}`)
    await session.command(name, text)
    await session.line(answer)
    await printNews()
  }

  /** Waits for the job to complete, and prints the session of each of its steps. */
  async function watch(): Promise<JobView> {
    await until("the job", async () => (await read()).status === "complete", PATIENCE)
    const job = await read()
    for (const { title, sessionID } of job.steps) {
      narrate(`\nIn a new session: ${title}\n`)
      await follow(new Session(stage, sessionID!, repository, {}))()
    }
    narrate("\nBack in your session:\n")
    await session.line(`/jobs land ${job.id.slice(0, 8)}`)
    await printNews()
    return job
  }

  function git(...args: string[]): string {
    const output = repository.git(...args)
    speak("you", `git ${args.join(" ")}`)
    speak("result", output)
    return output
  }

  return { repository, type, watch, git }
}
