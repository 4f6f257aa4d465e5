import { Effect } from "effect"
import { gitIn } from "../layers/git/git.ts"
import type { HostError } from "./Host.ts"

/** The top of the checkout that the command was run in, or outside git the folder itself. */
export const projectRoot = Effect.suspend(() =>
  gitIn(process.cwd())(["rev-parse", "--show-toplevel"]).pipe(
    Effect.map((output) => output.replace(/\n$/, "")),
    Effect.orElseSucceed(() => process.cwd()),
  ),
)

/** Asks in each directory until one has the answer. If none does, the first one's error stands. */
export const askAround = <A>(
  [first, ...rest]: readonly [string, ...ReadonlyArray<string>],
  ask: (directory: string) => Effect.Effect<A, HostError>,
): Effect.Effect<A, HostError> => {
  const others = [...new Set(rest)].filter((directory) => directory !== first)
  return Effect.catchIf(
    ask(first),
    ({ reason }) => reason !== "unreachable" && others.length > 0,
    (error) => Effect.mapError(Effect.firstSuccessOf(others.map(ask)), () => error),
  )
}
