import { Effect } from "effect"
import { isInside } from "../domain/text.ts"
import { gitIn } from "../layers/git/git.ts"
import type { Input, Method } from "../rpcMethods.ts"
import { Project } from "../services/Project.ts"
import { call, Host, type HostError } from "./Host.ts"

/** The top of the checkout that the command was run in, or outside git the folder itself. */
export const projectRoot = Effect.suspend(() =>
  gitIn(process.cwd())(["rev-parse", "--show-toplevel"]).pipe(
    Effect.map((output) => output.replace(/\n$/, "")),
    Effect.orElseSucceed(() => process.cwd()),
  ),
)

/** Calls a method in that checkout's project. */
export const callHere = <M extends Method>(method: M, input: Input<M>) =>
  Effect.flatMap(projectRoot, (directory) => call(directory, method, input))

type Ask<A> = (directory: string) => Effect.Effect<A, HostError, Host>

/** Asks in each directory until one has the answer. If none does, the first one's error stands. */
export const askAround = <A>(
  [first, ...rest]: readonly [string, ...Array<string>],
  ask: Ask<A>,
) => {
  const others = [...new Set(rest)].filter((directory) => directory !== first)
  return Effect.catchIf(
    ask(first),
    ({ reason }) => reason !== "unreachable" && others.length > 0,
    (error) => Effect.mapError(Effect.firstSuccessOf(others.map(ask)), () => error),
  )
}

const listed = Host.use(({ family }) => Project.use((project) => project.listed(family)))

/** The same for the checkout that the command was run in, any folder of which may be a project. */
export const askInCheckout = Effect.fnUntraced(function* <A>(ask: Ask<A>) {
  const root = yield* projectRoot
  const inside = (yield* listed).filter((it) => isInside(root, it))
  return yield* askAround([root, process.cwd(), ...inside], ask)
})

/** For what any project can answer, since the plugin may be set up for some projects only. */
export const askAnywhere = Effect.fnUntraced(function* <A>(ask: Ask<A>) {
  return yield* askAround([yield* projectRoot, process.cwd(), ...(yield* listed)], ask)
})
