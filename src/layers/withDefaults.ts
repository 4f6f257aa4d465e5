import { type Context, Effect, Layer } from "effect"

/** Lets a layer that someone wrote whole, before its service had these methods, go on working. */
export const withDefaults =
  <Identifier, Service extends object>(
    tag: Context.Key<Identifier, Service>,
    added: Partial<NoInfer<Service>>,
  ) =>
  <E, R>(given: Layer.Layer<Identifier, E, R>): Layer.Layer<Identifier, E, R> =>
    Layer.provide(
      Layer.effect(
        tag,
        Effect.map(Effect.service(tag), (service) => ({ ...added, ...service })),
      ),
      given,
    )
