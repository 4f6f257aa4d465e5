// Made from src/ by `npm run generate`. Do not edit.
import type { Budget, Spend } from "../budget.ts";
import type { Event } from "../event.ts";
import type { ReviewerModel } from "../model.ts";
import type { BackgroundJob, ProviderFailure, SessionEvent } from "../session.ts";
import type { ClaimKind, Goal, PauseReason, Rejection } from "./Goal.ts";
export interface GoalChanges {
    readonly objective: string | undefined;
    readonly checks: ReadonlyArray<string> | undefined;
    readonly protect: ReadonlyArray<string> | undefined;
    readonly repeat?: number | undefined;
    readonly budget: Partial<Budget>;
}
/** Only a person causes these. */
export type PersonEvent = Event<"Edited", {
    changes: GoalChanges;
    busy: boolean;
}> | Event<"Resumed", {
    reviewer: ReviewerModel | null;
    withNote?: boolean;
}> | Event<"Restored", {
    ordinal: number;
}> | Event<"PersonWrote"> | Event<"Replied"> | Event<"AnsweredElsewhere"> | Event<"Cleared"> | Event<"Superseded">;
export type WorkEvent = Event<"Started", {
    ordinal: number;
    baseline: string | null;
    by: "person" | "worker";
    pausedBy: PauseReason | undefined;
    detail?: string | undefined;
    rehearsal?: Goal["rehearsal"];
}> | Event<"Paused", {
    reason: PauseReason;
    detail?: string;
}> | Event<"Requesting", {
    fromRoot: boolean;
    planMode: boolean;
    ownMessage: boolean;
}> | Event<"Spent", {
    spend: Spend;
    workerStep: boolean;
    changedFiles: boolean;
}> | Event<"Called", {
    novel: boolean;
    failed: boolean;
}> | Event<"FilesChanged">
/** `before-step` is the worker's next model request, by which its last calls are over. */
 | Event<"BranchSeen", {
    name: string;
    moment: "before-switch" | "before-step" | "other";
}> | Omit<Extract<SessionEvent, Event<"Asked">>, "sessionID"> | Event<"Suspended", {
    kind: "permission" | "question";
}> | Event<"Answered", {
    id: string;
    refused: boolean;
}> | Event<"Interrupted", {
    at: number;
}> | Event<"ProviderFailed", {
    failure: ProviderFailure;
}> | Event<"TurnEnded", {
    background: ReadonlyArray<BackgroundJob>;
    awaitsAlarm: boolean;
}> | Event<"AlarmFired"> | Event<"AlarmCancelled"> | Event<"Ticked"> | Event<"Nudged", {
    messageLost: boolean;
}> | Event<"Adopted", {
    owner: string;
    previousDied: boolean;
}>;
export type GateEvent = Event<"Claimed"> | Event<"Approved", {
    claim: ClaimKind;
    reason: string;
}> | Event<"Rejected", {
    rejection: Rejection;
    question?: string | undefined;
    clearsItem?: boolean;
    isFinal?: boolean | undefined;
}> | Event<"Deferred", {
    claim: ClaimKind;
    text: string | null;
    failure: ProviderFailure;
}> | Event<"Voided", {
    cause: string;
}> | Event<"VerifierFailed", {
    cause: string;
}>;
export type GoalEvent = PersonEvent | WorkEvent | GateEvent;
export type Fields<Tag extends GoalEvent["_tag"]> = Extract<GoalEvent, {
    readonly _tag: Tag;
}>;
export interface GoalChange {
    readonly before: Goal;
    readonly after: Goal;
}
