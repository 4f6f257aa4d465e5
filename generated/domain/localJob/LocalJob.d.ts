// Made from src/ by `npm run generate`. Do not edit.
import { Schema } from "effect";
/** Files of the person's checkout that changed while a worker's command ran. */
declare const Stray: Schema.Struct<{
    readonly command: Schema.String;
    readonly paths: Schema.$Array<Schema.String>;
}>;
export type Stray = typeof Stray.Type;
export declare const JobStep: Schema.Struct<{
    /** Unique in the job. A plan's step has the key that its text gives. */
    readonly key: Schema.String;
    /** `draft` writes the plan. `review` and `landing` mend what those found. */
    readonly source: Schema.Literals<readonly ["objective", "plan", "draft", "review", "landing", "try"]>;
    readonly title: Schema.String;
    /** What its goal is held to. */
    readonly text: Schema.String;
    readonly links: Schema.$Array<Schema.String>;
    readonly status: Schema.Literals<readonly ["pending", "active", "done", "skipped", "parked", "reverted"]>;
    /** Its newest session. */
    readonly sessionID: Schema.NullOr<Schema.String>;
    /** Null also for a step that is done and changed nothing. */
    readonly commit: Schema.NullOr<Schema.String>;
    readonly isLanded: Schema.Boolean;
    /** Work that was set aside, as a commit whose change is applied when the step starts. */
    readonly shelved: Schema.NullOr<Schema.String>;
    /** The key of the step whose commit this one makes again, on a branch that has moved. */
    readonly redoes: Schema.NullOr<Schema.String>;
    /** What went wrong in its first session, once it has been given a second. */
    readonly setback: Schema.NullOr<Schema.String>;
    /** Why it was parked, each with the person's answer once that has come. */
    readonly questions: Schema.$Array<Schema.Struct<{
        readonly text: Schema.String;
        readonly answer: Schema.NullOr<Schema.String>;
    }>>;
    /** What its worker left for later steps. */
    readonly notes: Schema.$Array<Schema.String>;
    readonly strays: Schema.optionalKey<Schema.$Array<Schema.Struct<{
        readonly command: Schema.String;
        readonly paths: Schema.$Array<Schema.String>;
    }>>>;
    /** For a try: what Steward measured, and why it was kept or not. */
    readonly trial: Schema.NullOr<Schema.Struct<{
        readonly value: Schema.Finite;
        readonly isGain: Schema.Boolean;
        readonly heldOut: Schema.NullOr<Schema.Finite>;
    }>>;
    readonly result: Schema.NullOr<Schema.String>;
}>;
export type JobStep = typeof JobStep.Type;
export declare const newStep: (given: Pick<JobStep, "key" | "source" | "title" | "text"> & Partial<JobStep>) => JobStep;
declare const JobPlan: Schema.Struct<{
    /** The copy that counts, in the person's checkout. */
    readonly file: Schema.String;
    /** From the top of the repository. Null for a file outside it. */
    readonly path: Schema.NullOr<Schema.String>;
    readonly keepGoing: Schema.Boolean;
    readonly prose: Schema.String;
    readonly criteria: Schema.$Array<Schema.String>;
    readonly links: Schema.$Array<Schema.String>;
    /** How many closing reviews have added steps since the job began or was resumed. */
    readonly rejections: Schema.Int;
    readonly isAccepted: Schema.Boolean;
    readonly advice: Schema.optionalKey<Schema.$Array<Schema.String>>;
}>;
export type JobPlan = typeof JobPlan.Type;
export declare const Measure: Schema.Struct<{
    readonly direction: Schema.Literals<readonly ["minimize", "maximize"]>;
    readonly command: Schema.String;
    /** A second command, which must not get worse and which no worker is shown. */
    readonly holdout: Schema.NullOr<Schema.String>;
    readonly target: Schema.NullOr<Schema.Finite>;
    /** How many tries a start or a resume grants, and how many that makes in all. */
    readonly tries: Schema.Int;
    readonly limit: Schema.Int;
    /** What the two commands run: files from the top, and scripts of package.json. */
    readonly scripts: Schema.$Array<Schema.String>;
    readonly packageScripts: Schema.$Array<Schema.String>;
    readonly start: Schema.NullOr<Schema.Finite>;
    /** The value to beat. It is measured again if the head is no longer this commit. */
    readonly best: Schema.NullOr<Schema.Struct<{
        readonly value: Schema.Finite;
        readonly spread: Schema.Finite;
        readonly commit: Schema.String;
        readonly holdout: Schema.NullOr<Schema.Struct<{
            value: Schema.Finite;
            spread: Schema.Finite;
        }>>;
    }>>;
    /** The commit that the worktree's twin was last set up for. */
    readonly twinAt: Schema.NullOr<Schema.String>;
    readonly advice: Schema.optionalKey<Schema.$Array<Schema.String>>;
}>;
export type Measure = typeof Measure.Type;
/** How a job or its goal stands, in the words that clients see. */
export declare const State: Schema.Struct<{
    readonly status: Schema.String;
    readonly reason: Schema.NullOr<Schema.String>;
    readonly detail: Schema.NullOr<Schema.String>;
}>;
export type State = typeof State.Type;
export declare const JOB_ACTIONS: readonly ["pause", "resume", "land", "discard"];
export declare const Wish: Schema.Union<readonly [Schema.Struct<{
    readonly action: Schema.Literals<readonly ["pause", "resume", "land", "discard"]>;
}>, Schema.Struct<{
    readonly action: Schema.Literal<"back">;
    readonly step: Schema.Int;
}>]>;
export type Wish = typeof Wish.Type;
/** A job that a person started in their own checkout, and that lands there. */
export declare const LocalJob: Schema.Struct<{
    readonly id: Schema.brand<Schema.String, "JobID">;
    readonly revision: Schema.Int;
    readonly host: Schema.String;
    /** The process that drives it. */
    readonly owner: Schema.String;
    /** The project and the session that it was started in. */
    readonly directory: Schema.String;
    readonly sessionID: Schema.String;
    readonly createdAt: Schema.Finite;
    readonly updatedAt: Schema.Finite;
    readonly objective: Schema.String;
    readonly checks: Schema.$Array<Schema.String>;
    readonly protect: Schema.$Array<Schema.String>;
    readonly repeat: Schema.Int;
    readonly files: Schema.$Array<Schema.Struct<{
        readonly uri: Schema.String;
        readonly name: Schema.optionalKey<Schema.String>;
    }>>;
    /** What a resume grants again. */
    readonly allowance: Schema.Struct<{
        readonly turns: Schema.optionalKey<Schema.Finite>;
        readonly tokens: Schema.optionalKey<Schema.Finite>;
        readonly minutes: Schema.optionalKey<Schema.Finite>;
        readonly cost: Schema.optionalKey<Schema.NullOr<Schema.Finite>>;
    }>;
    readonly limits: Schema.Struct<{
        readonly turns: Schema.optionalKey<Schema.Finite>;
        readonly tokens: Schema.optionalKey<Schema.Finite>;
        readonly minutes: Schema.optionalKey<Schema.Finite>;
        readonly cost: Schema.optionalKey<Schema.NullOr<Schema.Finite>>;
    }>;
    /** Those of the session that it was started in. */
    readonly worker: Schema.Struct<{
        readonly model: Schema.NullOr<Schema.Struct<{
            readonly providerID: Schema.String;
            readonly modelID: Schema.String;
            readonly variant: Schema.optional<Schema.String>;
        }>>;
        readonly agent: Schema.NullOr<Schema.String>;
    }>;
    readonly port: Schema.Int;
    readonly setup: Schema.NullOr<Schema.String>;
    readonly plan: Schema.NullOr<Schema.Struct<{
        /** The copy that counts, in the person's checkout. */
        readonly file: Schema.String;
        /** From the top of the repository. Null for a file outside it. */
        readonly path: Schema.NullOr<Schema.String>;
        readonly keepGoing: Schema.Boolean;
        readonly prose: Schema.String;
        readonly criteria: Schema.$Array<Schema.String>;
        readonly links: Schema.$Array<Schema.String>;
        /** How many closing reviews have added steps since the job began or was resumed. */
        readonly rejections: Schema.Int;
        readonly isAccepted: Schema.Boolean;
        readonly advice: Schema.optionalKey<Schema.$Array<Schema.String>>;
    }>>;
    readonly measure: Schema.NullOr<Schema.Struct<{
        readonly direction: Schema.Literals<readonly ["minimize", "maximize"]>;
        readonly command: Schema.String;
        /** A second command, which must not get worse and which no worker is shown. */
        readonly holdout: Schema.NullOr<Schema.String>;
        readonly target: Schema.NullOr<Schema.Finite>;
        /** How many tries a start or a resume grants, and how many that makes in all. */
        readonly tries: Schema.Int;
        readonly limit: Schema.Int;
        /** What the two commands run: files from the top, and scripts of package.json. */
        readonly scripts: Schema.$Array<Schema.String>;
        readonly packageScripts: Schema.$Array<Schema.String>;
        readonly start: Schema.NullOr<Schema.Finite>;
        /** The value to beat. It is measured again if the head is no longer this commit. */
        readonly best: Schema.NullOr<Schema.Struct<{
            readonly value: Schema.Finite;
            readonly spread: Schema.Finite;
            readonly commit: Schema.String;
            readonly holdout: Schema.NullOr<Schema.Struct<{
                value: Schema.Finite;
                spread: Schema.Finite;
            }>>;
        }>>;
        /** The commit that the worktree's twin was last set up for. */
        readonly twinAt: Schema.NullOr<Schema.String>;
        readonly advice: Schema.optionalKey<Schema.$Array<Schema.String>>;
    }>>;
    readonly origin: Schema.Struct<{
        /** Where it lands. Null if it was started on no branch. */
        readonly branch: Schema.NullOr<Schema.String>;
        readonly commit: Schema.String;
        /** The project's folder from the top of the repository: "" or a path that ends in a slash. */
        readonly folder: Schema.String;
        readonly author: Schema.Struct<{
            readonly name: Schema.String;
            readonly email: Schema.String;
        }>;
    }>;
    readonly job: Schema.Struct<{
        readonly id: Schema.brand<Schema.String, "JobID">;
        readonly goalPrefix: Schema.String;
        readonly checkout: Schema.String;
        readonly branch: Schema.String;
        readonly worktree: Schema.String;
        readonly remoteUrl: Schema.NullOr<Schema.String>;
        readonly head: Schema.NullOr<Schema.String>;
        readonly isSetUp: Schema.Boolean;
        readonly sessions: Schema.$Array<Schema.String>;
        readonly step: Schema.Struct<{
            readonly run: Schema.Int;
            readonly merging: Schema.NullOr<Schema.String>;
            readonly conflicts: Schema.$Array<Schema.String>;
            readonly reply: Schema.NullOr<Schema.String>;
            readonly commit: Schema.NullOr<Schema.String>;
        }>;
    }>;
    readonly steps: Schema.$Array<Schema.Struct<{
        /** Unique in the job. A plan's step has the key that its text gives. */
        readonly key: Schema.String;
        /** `draft` writes the plan. `review` and `landing` mend what those found. */
        readonly source: Schema.Literals<readonly ["objective", "plan", "draft", "review", "landing", "try"]>;
        readonly title: Schema.String;
        /** What its goal is held to. */
        readonly text: Schema.String;
        readonly links: Schema.$Array<Schema.String>;
        readonly status: Schema.Literals<readonly ["pending", "active", "done", "skipped", "parked", "reverted"]>;
        /** Its newest session. */
        readonly sessionID: Schema.NullOr<Schema.String>;
        /** Null also for a step that is done and changed nothing. */
        readonly commit: Schema.NullOr<Schema.String>;
        readonly isLanded: Schema.Boolean;
        /** Work that was set aside, as a commit whose change is applied when the step starts. */
        readonly shelved: Schema.NullOr<Schema.String>;
        /** The key of the step whose commit this one makes again, on a branch that has moved. */
        readonly redoes: Schema.NullOr<Schema.String>;
        /** What went wrong in its first session, once it has been given a second. */
        readonly setback: Schema.NullOr<Schema.String>;
        /** Why it was parked, each with the person's answer once that has come. */
        readonly questions: Schema.$Array<Schema.Struct<{
            readonly text: Schema.String;
            readonly answer: Schema.NullOr<Schema.String>;
        }>>;
        /** What its worker left for later steps. */
        readonly notes: Schema.$Array<Schema.String>;
        readonly strays: Schema.optionalKey<Schema.$Array<Schema.Struct<{
            readonly command: Schema.String;
            readonly paths: Schema.$Array<Schema.String>;
        }>>>;
        /** For a try: what Steward measured, and why it was kept or not. */
        readonly trial: Schema.NullOr<Schema.Struct<{
            readonly value: Schema.Finite;
            readonly isGain: Schema.Boolean;
            readonly heldOut: Schema.NullOr<Schema.Finite>;
        }>>;
        readonly result: Schema.NullOr<Schema.String>;
    }>>;
    /** The key of the step that is under way, or `CLOSING_REVIEW`. */
    readonly current: Schema.NullOr<Schema.String>;
    /** How the goal of that step stood when it was last looked at. Null until it has started. */
    readonly goalState: Schema.NullOr<Schema.Struct<{
        readonly status: Schema.String;
        readonly reason: Schema.NullOr<Schema.String>;
        readonly detail: Schema.NullOr<Schema.String>;
    }>>;
    /** Why the job starts nothing by itself. */
    readonly hold: Schema.NullOr<Schema.Struct<{
        readonly status: Schema.String;
        readonly reason: Schema.NullOr<Schema.String>;
        readonly detail: Schema.NullOr<Schema.String>;
    }>>;
    readonly outcome: Schema.NullOr<Schema.Literals<readonly ["complete", "landed", "discarded"]>>;
    /** What is left of it on the disk. `commits` can be had back for `keepDays`. */
    readonly remains: Schema.Literals<readonly ["worktree", "commits", "nothing"]>;
    /** Set while the worktree holds files that have to be set aside, and replaced by the job's head. */
    readonly staleFiles: Schema.NullOr<Schema.Struct<{
        readonly standOn: Schema.String;
        readonly ofStep: Schema.NullOr<Schema.String>;
        readonly isKept: Schema.Boolean;
        readonly withIgnored: Schema.optionalKey<Schema.Boolean>;
    }>>;
    /** What a person has asked for, until the process that drives the job has done it. */
    readonly wish: Schema.NullOr<Schema.Union<readonly [Schema.Struct<{
        readonly action: Schema.Literals<readonly ["pause", "resume", "land", "discard"]>;
    }>, Schema.Struct<{
        readonly action: Schema.Literal<"back">;
        readonly step: Schema.Int;
    }>]>>;
    /** Why the last wish could not be met. */
    readonly refusal: Schema.NullOr<Schema.String>;
    /** Where the job's own commits begin: the commit that it started from, or was last rebased on. */
    readonly start: Schema.String;
    /** The newest commit that the branch has too. Those after it are not landed. */
    readonly base: Schema.String;
    /** Set from `land` until the branch has moved. `hold` is what the job returns to. */
    readonly landing: Schema.NullOr<Schema.Struct<{
        readonly hold: Schema.NullOr<Schema.Struct<{
            readonly status: Schema.String;
            readonly reason: Schema.NullOr<Schema.String>;
            readonly detail: Schema.NullOr<Schema.String>;
        }>>;
    }>>;
    /** The commits that a rebase has yet to put on the head, oldest first. */
    readonly toReplay: Schema.$Array<Schema.String>;
    /** True if every check has passed on exactly the head's files. */
    readonly isChecked: Schema.Boolean;
}>;
export type LocalJob = typeof LocalJob.Type;
export declare const CLOSING_REVIEW = "closing review";
/** The reason of a job that has only parked steps left. */
export declare const PARKED = "parked";
export type Terms = Omit<LocalJob, keyof typeof UNSTARTED | "createdAt" | "updatedAt" | "limits" | "start" | "base">;
declare const UNSTARTED: {
    readonly revision: 0;
    readonly current: null;
    readonly goalState: null;
    readonly hold: null;
    readonly outcome: null;
    readonly remains: "worktree";
    readonly staleFiles: null;
    readonly wish: null;
    readonly refusal: null;
    readonly landing: null;
    readonly toReplay: readonly [];
    readonly isChecked: true;
};
export declare const newLocalJob: (terms: Terms, now: number) => LocalJob;
export declare const kindOf: ({ plan, measure }: LocalJob) => "goal" | "plan" | "measure";
export declare const shortID: ({ id }: {
    readonly id: string;
}) => string;
export declare const headOf: ({ job, base }: LocalJob) => string;
/** Where its sessions, setup and checks run. */
export declare const workFolderOf: ({ job, origin }: LocalJob) => string;
export declare const currentStep: ({ steps, current }: LocalJob) => JobStep | undefined;
export declare const isPending: ({ status }: JobStep) => boolean;
export declare const hasEnded: ({ outcome }: LocalJob) => boolean;
/** The step that has to be done before a landing can go on. */
export declare const landingStep: ({ steps }: LocalJob) => JobStep | undefined;
/** Also true of a job that was discarded in the middle of a rebase, which it has yet to finish. */
export declare const isBeingLanded: (row: LocalJob) => boolean;
export declare const stateOfJob: (row: LocalJob) => State;
/** True if it goes on without a person. */
export declare const isUnderWay: (row: LocalJob) => boolean;
export {};
