// Made from src/ by `npm run generate`. Do not edit.
import { Effect, Layer } from "effect";
import { Reviewer, type ReviewerError } from "../services/Reviewer.ts";
import { Scheduler } from "../services/Scheduler.ts";
import { Sessions } from "../services/Sessions.ts";
import type { Store, StoreError } from "../services/Store.ts";
import { Workspace } from "../services/Workspace.ts";
/** Sessions that all exist, are always idle, and answer whatever they are sent. */
export declare const fakeSessions: (directory?: string) => Layer.Layer<Sessions>;
/** A scheduler that touches no file, and takes every other process for dead. */
export declare const localScheduler: (owner?: string) => Layer.Layer<Scheduler>;
/** SQLite in memory. It loads when it is used, so that a Node with no SQLite has the other layers. */
export declare const memoryStore: Layer.Layer<Store, StoreError>;
/** A reviewer that answers each request with whatever `answer` gives, and needs no model. */
export declare const scriptedReviewer: (answer: (request: string) => string | Effect.Effect<string, ReviewerError>) => Layer.Layer<Reviewer>;
/** A repository in which no file ever changes and every command succeeds without running. */
export declare const fakeWorkspace: Layer.Layer<Workspace>;
