// Made from src/ by `npm run generate`. Do not edit.
declare const WHY_SKIPPED: {
    readonly edited: "edited since";
    readonly "was-ignored": "it was ignored when the goal began, so it may be older than the goal";
    readonly "no-copy": "no exact copy of it was kept";
    readonly "only-copy": "it is the only copy of a file that was moved";
    readonly blocked: "a file or folder is in its way";
    readonly failed: "it could not be written";
};
/** A file that an undo left as it is. */
export interface Skipped {
    readonly path: string;
    readonly reason: keyof typeof WHY_SKIPPED;
    readonly cause?: string;
}
export interface Undone {
    /** True if an undo was itself undone. */
    readonly isRedo: boolean;
    readonly changed: ReadonlyArray<string>;
    readonly skipped: ReadonlyArray<Skipped>;
    /** The folder that keeps both versions of every file that was replaced. */
    readonly copies: string;
}
/** `again` is the command that the person would type to undo this. */
export declare const describeUndone: ({ isRedo, changed, skipped, copies }: Undone, again: string) => string;
export {};
