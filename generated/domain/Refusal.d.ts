// Made from src/ by `npm run generate`. Do not edit.
import { Result, Schema } from "effect";
declare const Refusal_base: Schema.Class<Refusal, Schema.TaggedStruct<"Refusal", {
    readonly message: Schema.String;
}>, import("effect/Cause").YieldableError>;
/** A request that Steward turns down. The message is for whoever made it, person or model. */
export declare class Refusal extends Refusal_base {
}
export declare const refusal: (message: string) => Refusal;
export declare const refuse: (message: string) => Result.Result<never, Refusal>;
export {};
