// Made from src/ by `npm run generate`. Do not edit.
import { type Context, Layer } from "effect";
/**
 * A layer like `base` with some members replaced. Building on a layer, rather than writing a service
 * whole, is what keeps it working when the service gains a method.
 */
export declare const withMethods: <Identifier, Service extends object>(tag: Context.Key<Identifier, Service>, replace: (base: Service) => Partial<NoInfer<Service>>) => <E, R>(base: Layer.Layer<Identifier, E, R>) => Layer.Layer<Identifier, E, R>;
/** Lets a layer that someone wrote whole, before its service had these methods, go on working. */
export declare const withDefaults: <Identifier, Service extends object>(tag: Context.Key<Identifier, Service>, added: Partial<NoInfer<Service>>) => <E, R>(base: Layer.Layer<Identifier, E, R>) => Layer.Layer<Identifier, E, R>;
