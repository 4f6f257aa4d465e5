import { type Context, Effect, Layer } from "effect"

/**
 * A layer like `base` with some members replaced. Building on a layer, rather than writing a service
 * whole, is what keeps it working when the service gains a method.
 */
export const withMethods =
  <Identifier, Service extends object>(
    tag: Context.Key<Identifier, Service>,
    replace: (base: Service) => Partial<NoInfer<Service>>,
  ) =>
  <E, R>(base: Layer.Layer<Identifier, E, R>): Layer.Layer<Identifier, E, R> =>
    Layer.provide(
      Layer.effect(
        tag,
        Effect.map(Effect.service(tag), (service) => ({ ...service, ...replace(service) })),
      ),
      base,
    )

/** Lets a layer that someone wrote whole, before its service had these methods, go on working. */
export const withDefaults = <Identifier, Service extends object>(
  tag: Context.Key<Identifier, Service>,
  added: Partial<NoInfer<Service>>,
) => withMethods(tag, (own) => ({ ...added, ...own }))
