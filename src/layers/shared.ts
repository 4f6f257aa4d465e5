import { Effect, RcRef, Scope } from "effect"

const REGISTRY = Symbol.for("opencode-steward/registry/1")

type Registry = Map<string, RcRef.RcRef<unknown, unknown>>

/**
 * One resource for the whole process, released when its last user's scope closes. It lives on
 * `globalThis` because the host may evaluate this module once for every project.
 */
export const shared = <A, E>(
  key: string,
  acquire: Effect.Effect<A, E, Scope.Scope>,
): Effect.Effect<A, E, Scope.Scope> =>
  Effect.suspend(() => {
    const registry = ((globalThis as { [REGISTRY]?: Registry })[REGISTRY] ??= new Map())
    if (!registry.has(key)) registry.set(key, makeImmortal(acquire))
    return RcRef.get(registry.get(key) as RcRef.RcRef<A, E>)
  })

/** Made on a fiber of its own, so that it keeps nothing of the first instance alive. */
const makeImmortal = <A, E>(acquire: Effect.Effect<A, E, Scope.Scope>): RcRef.RcRef<A, E> =>
  Effect.runSync(Scope.provide(RcRef.make({ acquire }), Scope.makeUnsafe()))
