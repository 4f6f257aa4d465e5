// Made from src/ by `npm run generate`. Do not edit.
import { type Scheduler } from "../services/Scheduler.ts";
export type Exclusively = Scheduler["Service"]["exclusively"];
/** Each turn takes three locks, and an `RcMap` would start a fiber and two scopes for each. */
export declare const makeLocks: () => Exclusively;
