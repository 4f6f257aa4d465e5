// Made from src/ by `npm run generate`. Do not edit.
import { Layer } from "effect";
import { Scheduler } from "../services/Scheduler.ts";
/** A scheduler that touches no file, and takes every other process for dead. */
export declare const localScheduler: (owner?: string) => Layer.Layer<Scheduler>;
