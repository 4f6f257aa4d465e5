import { Effect, Record, type Scope } from "effect"

type Method = (...args: never) => Effect.Effect<unknown, unknown, Scope.Scope>

/**
 * Stands in for a service whose code is loaded when one of its methods is first called, so that
 * a project which never needs it loads the plugin that much sooner.
 */
export const onFirstUse = Effect.fnUntraced(function* <
  Name extends string,
  Service extends { readonly [Key in Name]: Method },
  R,
>(
  load: Effect.Effect<Service, never, R>,
  names: ReadonlyArray<Name>,
): Effect.fn.Return<Pick<Service, Name>, never, R> {
  const context = yield* Effect.context<R>()
  const service = yield* Effect.cached(Effect.uninterruptible(Effect.provide(load, context)))
  const forward =
    (name: Name): Method =>
    (...args) =>
      Effect.flatMap(service, (loaded) => loaded[name](...args))
  return Record.fromIterableWith(names, (name) => [name, forward(name)]) as Pick<Service, Name>
})
