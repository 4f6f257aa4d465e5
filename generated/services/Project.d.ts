// Made from src/ by `npm run generate`. Do not edit.
import { Context, type Effect, Schema } from "effect";
import type { BotConfig } from "../domain/bot/config.ts";
import type { Plan } from "../domain/plan/Plan.ts";
import type { Ticks } from "../domain/plan/ticks.ts";
declare const ProjectError_base: Schema.Class<ProjectError, Schema.TaggedStruct<"ProjectError", {
    /** Why a plan was not read. One that is `unfit` is too large, or is no text. */
    readonly reason: Schema.optional<Schema.Literals<readonly ["missing", "no-steps", "unfit"]>>;
    readonly message: Schema.String;
    readonly cause: Schema.optional<Schema.Defect>;
}>, import("effect/Cause").YieldableError>;
export declare class ProjectError extends ProjectError_base {
}
type Read<A> = Effect.Effect<A, ProjectError>;
declare const Project_base: Context.ServiceClass<Project, "opencode-steward/Project", {
    /** The text of `.opencode/automation.json`. Costs one file read, so it can be polled. */
    readonly configText: (directory: string) => Read<string | undefined>;
    /** Whether this is the top of a repository's main checkout, not a subfolder or a worktree. */
    readonly isMainCheckout: (directory: string) => Read<boolean>;
    /** Whether a clone or a pull could have brought the config, by any route. */
    readonly isConfigTracked: (directory: string) => Read<boolean>;
    /** Whether it has the workflow that runs its bot in Actions. */
    readonly hasWorkflow: (directory: string) => Read<boolean>;
    readonly parseConfig: (text: string) => Read<BotConfig>;
    /**
     * The command that runs the package's test script, if it has a real one. `anyLanguage` adds
     * guesses from other files, which are fit to show a person but not to run unasked.
     */
    readonly testCommand: (directory: string, options?: {
        readonly anyLanguage: boolean;
    }) => Read<ReadonlyArray<string> | undefined>;
    /** The command that installs what the project's lock file names, if it has one. */
    readonly setupCommand: (directory: string) => Read<ReadonlyArray<string> | undefined>;
    /** The `systemPromptFile`. One that is missing or empty is an error that names it. */
    readonly readPrompt: (directory: string, file: string) => Read<string>;
    /** The plan in a Markdown file, tracked or not. It has at least one step. */
    readonly readPlan: (path: string) => Read<Plan>;
    /** The plan in an issue's text, which may have no steps. */
    readonly parsePlan: (text: string) => Read<Plan>;
    /**
     * Ticks the required boxes of the steps that are done, and sets every other box as it was
     * before, whoever ticked it since. No other byte of the file changes.
     */
    readonly tickPlan: (path: string, ticks: Ticks) => Read<void>;
    /** The projects that `opencode-steward up` loads on that kind of host. */
    readonly listed: (host: string) => Read<ReadonlyArray<string>>;
    readonly setListed: (host: string, directory: string, isListed: boolean) => Read<void>;
}>;
/** What a project's files say about its bot and its plans. Only `tickPlan` writes to them. Its methods are not public. */
export declare class Project extends Project_base {
}
export {};
