// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, type Scope } from "effect";
import type { Spend } from "../domain/budget.ts";
import type { ModelRef } from "../domain/model.ts";
import type { Conversation, ReviewerError } from "./Reviewer.ts";
import type { Hosted, SessionError } from "./Sessions.ts";
export interface WorkerSession {
    readonly id: string;
    readonly directory: string;
    readonly title: string;
    /** Else the host's default. */
    readonly model?: ModelRef | undefined;
    readonly agent?: string | undefined;
}
declare const Agents_base: Context.ServiceClass<Agents, "opencode-steward/Agents", {
    /** One request with no tools. `onSpent` is told what it used, whatever comes of it. */
    readonly generate: (model: ModelRef, prompt: string, onSpent: (spend: Spend) => void) => Effect.Effect<string, ReviewerError | SessionError>;
    /** Has the plugin, and this project's untracked settings, apply to every folder in `home`. */
    readonly equip: (home: string) => Hosted;
    /** Creates the session unless it exists. */
    readonly openWorker: (session: WorkerSession) => Hosted;
    /** Loads the session's project, and tells whether the plugin's hooks apply there. */
    readonly isGuarded: (sessionID: string) => Hosted<boolean>;
    /** A child session with no tools, for looking at attachments. */
    readonly openViewer: (parentID: string, model: ModelRef) => Effect.Effect<Conversation, {
        readonly message: string;
    }, Scope.Scope>;
}>;
/** The models and sessions that Steward starts for itself. Its methods are not public. */
export declare class Agents extends Agents_base {
}
export {};
