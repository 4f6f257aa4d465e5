// Made from src/ by `npm run generate`. Do not edit.
import { Effect, Layer } from "effect";
import type { PullRequest } from "../domain/bot/forge.ts";
import { GitHub } from "../services/GitHub.ts";
/** A layer, and the handles with which a test plays the people on GitHub. */
export interface MemoryGitHub {
    readonly layer: Layer.Layer<GitHub>;
    /** Gives the issue's number. The author is `maintainer` unless one is given. */
    readonly openIssue: (text: string, author?: string) => Effect.Effect<number>;
    /** Comments on an issue or a pull request, and gives the comment's id. */
    readonly comment: (thread: number, text: string, author?: string) => Effect.Effect<number>;
    /** A thread's comments as they were written, oldest first. */
    readonly comments: (thread: number) => Effect.Effect<ReadonlyArray<string>>;
    readonly pullRequests: Effect.Effect<ReadonlyArray<PullRequest>>;
}
/**
 * One repository in memory, where everyone may write, checks are green and nobody reviews. It reads
 * no Markdown and holds no commits, so `headOf` says which commit a pushed branch is at.
 */
export declare const memoryGitHub: (headOf: (branch: string) => string) => MemoryGitHub;
