// Made from src/ by `npm run generate`. Do not edit.
import { Effect } from "effect";
/** Runs `job` once no other job of that name runs. */
export type Exclusively = <A, E, R>(name: string, job: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>;
export declare const makeLocks: () => Exclusively;
