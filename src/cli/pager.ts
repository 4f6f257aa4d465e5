import { spawnSync } from "node:child_process"
import { Console, Effect } from "effect"
import { printable } from "../domain/text.ts"
import { gitIn } from "../layers/git/git.ts"
import { answer, Json, remark } from "./output.ts"

/** What a shell exits with when it cannot run a command. */
const NOT_RUN = [126, 127]

/** Shows text through the pager that git would use if this is a terminal, and prints it if not. */
export const page = Effect.fnUntraced(function* (text: string) {
  const safe = printable(text).replace(/\n$/, "")
  if (!process.stdout.isTTY) return yield* Console.log(safe)
  const asking = gitIn(process.cwd())(["var", "GIT_PAGER"])
  const pager = (yield* Effect.orElseSucceed(asking, () => "")).trim()
  if (pager === "" || pager === "cat") return yield* Console.log(safe)
  // This blocks, so that a Ctrl-C which is meant for the pager cannot end this process under it.
  const { status } = spawnSync(pager, {
    shell: true,
    input: `${safe}\n`,
    stdio: ["pipe", "inherit", "inherit"],
    env: { LESS: "FRX", LV: "-c", ...process.env },
  })
  if (status !== null && NOT_RUN.includes(status)) yield* Console.log(safe)
})

export const showDiff = Effect.fnUntraced(function* (of: "goal" | "job", diff: { patch: string }) {
  if (yield* Json) return yield* answer(diff, diff.patch)
  yield* diff.patch === "" ? remark(`The ${of} has changed no file.`) : page(diff.patch)
})
