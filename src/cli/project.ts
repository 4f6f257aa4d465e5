import { Effect } from "effect"
import { isInside } from "../domain/text.ts"
import { gitIn } from "../layers/git/git.ts"
import { Project } from "../services/Project.ts"
import { Host, type HostError } from "./Host.ts"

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

/** The same for the checkout that the command was run in, any folder of which may be a project. */
export const askInCheckout = Effect.fnUntraced(function* <A>(
  ask: (directory: string) => Effect.Effect<A, HostError>,
) {
  const { family } = yield* Host
  const root = yield* projectRoot
  const listed = yield* Project.use((project) => project.listed(family))
  return yield* askAround([root, process.cwd(), ...listed.filter((it) => isInside(root, it))], ask)
})

/** For what any project can answer, since the plugin may be set up for some projects only. */
export const askAnywhere = Effect.fnUntraced(function* <A>(
  ask: (directory: string) => Effect.Effect<A, HostError>,
) {
  const { family } = yield* Host
  const others = yield* Project.use(({ listed }) => listed(family))
  return yield* askAround([yield* projectRoot, process.cwd(), ...others], ask)
})
